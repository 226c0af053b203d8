//! The routes: the embedded page, and one for each operation.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Path, Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use include_dir::{Dir, include_dir};

use super::guard;
use super::relay::Relay;
use crate::page::Operation;

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/web");

const HEADERS: [(HeaderName, &str); 3] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
];

pub fn router(relay: Relay, hosts: Vec<String>) -> Router {
    Router::new()
        .route("/api/{operation}", post(operate))
        .fallback(get(page))
        .with_state(Arc::new(relay))
        .layer(middleware::from_fn_with_state(Arc::new(hosts), guarded))
}

async fn guarded(State(hosts): State<Arc<Vec<String>>>, request: Request, next: Next) -> Response {
    let mut response = match guard::objection(request.headers(), &hosts) {
        Some(cause) => (StatusCode::FORBIDDEN, cause).into_response(),
        None => next.run(request).await,
    };
    response
        .headers_mut()
        .extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

async fn page(uri: Uri) -> Response {
    let path = Some(uri.path().trim_start_matches('/')).filter(|path| !path.is_empty());
    let path = path.unwrap_or("index.html");
    let kind = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    // Browsers ask for the icon again whenever the address changes, which is at every move.
    let cache = if path == "icon.svg" { "max-age=86400" } else { "no-cache" };
    match PAGE.get_file(path) {
        Some(file) => {
            ([(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, cache)], file.contents())
                .into_response()
        }
        None => (StatusCode::NOT_FOUND, "There is no such page.").into_response(),
    }
}

async fn operate(
    State(relay): State<Arc<Relay>>,
    Path(name): Path<String>,
    request: Request,
) -> Response {
    let Ok(operation) = name.parse::<Operation>() else {
        return (StatusCode::NOT_FOUND, "There is no such operation.").into_response();
    };
    // A form on another site cannot send this type.
    let kind = request.headers().get(header::CONTENT_TYPE);
    if !kind.is_some_and(|kind| kind.as_bytes().starts_with(b"application/json")) {
        return (StatusCode::UNSUPPORTED_MEDIA_TYPE, "A request must be JSON.").into_response();
    }
    let lines = relay.start(operation, request.into_body()).await;
    lines.map(|lines| ([(header::CONTENT_TYPE, "application/x-ndjson")], lines)).into_response()
}
