//! How much memory this process has used.

/// The most bytes that have been resident at once, where the system tells.
#[cfg(target_os = "linux")]
pub fn peak_bytes() -> Option<u64> {
    // Not `getrusage`, whose figure starts at that of the parent process.
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}

/// The most bytes that have been resident at once, where the system tells.
#[cfg(all(unix, not(target_os = "linux")))]
pub fn peak_bytes() -> Option<u64> {
    use nix::sys::resource::{UsageWho, getrusage};

    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    Some(u64::try_from(getrusage(UsageWho::RUSAGE_SELF).ok()?.max_rss()).ok()? * unit)
}

/// The most bytes that have been resident at once, where the system tells.
#[cfg(not(unix))]
pub fn peak_bytes() -> Option<u64> {
    None
}
