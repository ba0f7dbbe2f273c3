//! Streamable HTTP, for clients on this machine that hold the token.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::serve::ListenerExt;
use rmcp::transport::streamable_http_server::session::local::LocalSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use sha2::{Digest, Sha256};
use tokio::net::TcpListener;

use crate::{MESSAGE_BYTES_MAX, Server, Serving};

pub const HTTP_PATH: &str = "/mcp";
/// A designer may leave an agent idle overnight.
const SESSION_IDLE_MAX: Duration = Duration::from_secs(24 * 60 * 60);
const LOOPBACK_ORIGINS: [&str; 3] = ["http://localhost:*", "http://127.0.0.1:*", "http://[::1]:*"];

impl Server {
    /// Serves at [`HTTP_PATH`] until the future is dropped. A request needs the bearer `token`, a
    /// loopback `Host`, and no `Origin` but a loopback one, which keeps web pages out.
    pub fn serve_http(self, listener: TcpListener, token: &str) -> Serving {
        let config = StreamableHttpServerConfig::default()
            .with_allowed_hosts(["localhost", "127.0.0.1", "::1"])
            .with_allowed_origins(LOOPBACK_ORIGINS)
            .with_max_request_body_bytes(MESSAGE_BYTES_MAX);
        let mut sessions = LocalSessionManager::default();
        sessions.session_config.keep_alive = Some(SESSION_IDLE_MAX);
        let service =
            StreamableHttpService::new(move || Ok(self.clone()), Arc::new(sessions), config);
        let guard = middleware::from_fn_with_state(digest(token), require_token);
        let app = axum::Router::new().route_service(HTTP_PATH, service).layer(guard);
        // A reply is several small writes, which would each wait for an acknowledgement.
        let listener = listener.tap_io(|socket| drop(socket.set_nodelay(true)));
        Box::pin(axum::serve(listener, app).into_future())
    }
}

async fn require_token(State(expected): State<[u8; 32]>, request: Request, next: Next) -> Response {
    let given = request.headers().get(header::AUTHORIZATION).and_then(|value| value.to_str().ok());
    let bearer =
        given.and_then(|it| it.split_once(' ')).filter(|it| it.0.eq_ignore_ascii_case("bearer"));
    if bearer.is_some_and(|(_, token)| digest(token.trim()) == expected) {
        return next.run(request).await;
    }
    let advice = "Send the server's token as `Authorization: Bearer TOKEN`.\n";
    (StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, "Bearer")], advice).into_response()
}

/// Comparing digests takes a time that says nothing of the token.
fn digest(token: &str) -> [u8; 32] {
    Sha256::digest(token).into()
}
