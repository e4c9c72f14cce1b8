//! The page's files. They are part of the binary, so no request reaches the file system.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use include_dir::{Dir, include_dir};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/web/src");

pub async fn file(uri: Uri) -> Response {
    let wanted =
        uri.path().strip_prefix('/').filter(|name| !name.is_empty()).unwrap_or("index.html");
    let Some(file) = FILES.get_file(wanted) else {
        return (StatusCode::NOT_FOUND, "there is no such page").into_response();
    };
    let kind = match wanted.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    };
    ([(header::CONTENT_TYPE, kind)], file.contents()).into_response()
}
