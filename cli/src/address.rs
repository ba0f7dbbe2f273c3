//! Choosing the bridge that a command talks to.

use std::env;
use std::time::Duration;

use anyhow::{Context, bail};
use sketchrig_protocol::{
    Client, ClientOptions, DEFAULT_HOST, DEFAULT_PORT, HOST_VARIABLE, PORT_VARIABLE,
};
use sketchrig_sim::Server;

/// The wait for each reply, in seconds, as `sketchup-mcp2` reads it.
const TIMEOUT_VARIABLE: &str = "SKETCHUP_MCP_TIMEOUT";

#[derive(clap::Args)]
pub struct BridgeArgs {
    /// The bridge [default: SKETCHUP_MCP_HOST and SKETCHUP_MCP_PORT, else 127.0.0.1:9876]
    #[arg(long, value_name = "HOST:PORT", value_parser = parse_address)]
    pub bridge: Option<String>,
    /// Use an embedded simulator instead of a bridge
    #[arg(long, conflicts_with = "bridge")]
    pub sim: bool,
}

/// A client, with the embedded simulator that it talks to, if any. Keep it while the client is used.
pub struct Target {
    pub client: Client,
    _simulator: Option<Server>,
}

impl BridgeArgs {
    /// Connects to nothing yet: the client does that on first use.
    pub fn target(&self) -> anyhow::Result<Target> {
        if self.sim {
            let server = Server::start(Default::default()).context("cannot start the simulator")?;
            return Ok(Target { client: server.client(), _simulator: Some(server) });
        }
        let client = Client::with_options(address(self.bridge.as_deref())?, client_options()?);
        Ok(Target { client, _simulator: None })
    }

    /// `None` with `--sim`, for a command that then needs no wire.
    pub fn client(&self) -> anyhow::Result<Option<Client>> {
        (!self.sim).then(|| Ok(self.target()?.client)).transpose()
    }

    /// For going on with earlier work, which used the bridge at `recorded` or else the simulator.
    pub fn client_or_as_before(&self, recorded: Option<&str>) -> anyhow::Result<Option<Client>> {
        if self.sim || self.bridge.is_some() {
            return self.client();
        }
        recorded.map(|address| self.client_at(address)).transpose()
    }

    /// The bridge at `recorded`, unless `--bridge` or the environment says where it is now.
    pub fn client_at(&self, recorded: &str) -> anyhow::Result<Client> {
        let is_set = |name| env::var(name).is_ok_and(|value| !value.trim().is_empty());
        let recorded = Some(recorded).filter(|_| !is_set(HOST_VARIABLE) && !is_set(PORT_VARIABLE));
        Ok(Client::with_options(address(self.bridge.as_deref().or(recorded))?, client_options()?))
    }
}

fn client_options() -> anyhow::Result<ClientOptions> {
    let seconds = env::var(TIMEOUT_VARIABLE).unwrap_or_default();
    if seconds.trim().is_empty() {
        return Ok(ClientOptions::default());
    }
    let sensible = seconds.trim().parse().ok().filter(|it| (0.001..=1e6).contains(it));
    let timeout = sensible.map(Duration::from_secs_f64).with_context(|| {
        format!("{TIMEOUT_VARIABLE} is {seconds:?}; give seconds from 0.001 to 1000000")
    })?;
    Ok(ClientOptions { timeout, ..ClientOptions::default() })
}

/// `given`, else the environment's address, else the default.
pub fn address(given: Option<&str>) -> anyhow::Result<String> {
    if let Some(given) = given {
        return Ok(given.to_owned());
    }
    let variable = |name| {
        let value = env::var(name).unwrap_or_default();
        Some(value.trim().to_owned()).filter(|value| !value.is_empty())
    };
    let host = variable(HOST_VARIABLE).unwrap_or_else(|| DEFAULT_HOST.to_owned());
    let port = variable(PORT_VARIABLE).map_or(Ok(DEFAULT_PORT), |port| parse_port(&port));
    let port = port.with_context(|| format!("{PORT_VARIABLE} is wrong"))?;
    let is_bare_ipv6 = host.contains(':') && !host.starts_with('[');
    Ok(if is_bare_ipv6 { format!("[{host}]:{port}") } else { format!("{host}:{port}") })
}

pub fn parse_address(text: &str) -> anyhow::Result<String> {
    match text.trim().rsplit_once(':') {
        Some((host, port)) if !host.is_empty() => Ok(format!("{host}:{}", parse_port(port)?)),
        _ => bail!("write it as HOST:PORT, such as {DEFAULT_HOST}:{DEFAULT_PORT}"),
    }
}

fn parse_port(text: &str) -> anyhow::Result<u16> {
    let port = text.parse().ok().filter(|port| *port != 0);
    port.with_context(|| format!("{text:?} is no port; give a number from 1 to 65535"))
}
