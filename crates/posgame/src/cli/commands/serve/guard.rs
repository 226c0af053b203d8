//! Keeps other sites' pages away from the server.

use std::net::IpAddr;

use axum::http::uri::Authority;
use axum::http::{HeaderMap, header};

/// Why a request is refused, if it is.
pub fn objection(headers: &HeaderMap, allowed: &[String]) -> Option<&'static str> {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    // Another site can point its own name at this machine, but cannot take on an address as its name.
    let is_ours = host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host();
        let mut names = allowed.iter().map(String::as_str).chain(["localhost"]);
        !host.contains('@')
            && (name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
                || names.any(|known| known.eq_ignore_ascii_case(name)))
    });
    if !is_ours {
        return Some(
            "This host name is not allowed. Start posgame serve with --allow-host NAME to allow it.",
        );
    }
    let is_same = |origin: &axum::http::HeaderValue| {
        ["http", "https"].iter().any(|scheme| *origin == format!("{scheme}://{host}"))
    };
    (!headers.get_all(header::ORIGIN).iter().all(is_same))
        .then_some("Requests from other sites are refused.")
}
