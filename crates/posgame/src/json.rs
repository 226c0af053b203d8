//! What the JSON of the command and of the page share.

use serde_json::Value;

/// One object with the keys of two; the second wins where they share one.
pub fn merged(mut first: Value, second: Value) -> Value {
    if let (Value::Object(first), Value::Object(second)) = (&mut first, second) {
        first.extend(second);
    }
    first
}
