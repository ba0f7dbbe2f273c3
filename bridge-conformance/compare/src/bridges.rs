//! Two bridges, through the same client.

use std::cell::Cell;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use sketchrig_protocol::Client;
use tokio::task::JoinSet;

use crate::{Row, Tools, time_both};

const PIPELINED_CALLS: u32 = 500;

/// `clients` are ours and theirs.
pub async fn compare_bridges(clients: [Client; 2], time: Duration) -> anyhow::Result<Vec<Row>> {
    let mut are_empty = true;
    for client in &clients {
        are_empty &= client.call("get_model_info", json!({})).await?["entity_count"] == 0;
    }
    let pauses = Cell::new(0);
    let lone_call = async |client: &Client| {
        // Long enough to be alone, and landing all over a timer's period of up to 100 ms.
        pauses.set((pauses.get() + 37) % 100);
        tokio::time::sleep(Duration::from_millis(20 + pauses.get())).await;
        client.time_a_read().await
    };
    let mut rows = vec![
        time_both("bridge: a lone call", &clients, time * 3, lone_call).await?,
        time_both("bridge: calls back to back", &clients, time, Client::time_a_read).await?,
        time_both("bridge: pipelined calls, each", &clients, time, time_a_pipeline).await?,
    ];
    // The edits would push a user's own steps off the undo stack.
    if are_empty {
        let work = "bridge: create and delete a box";
        rows.push(time_both(work, &clients, time, Client::time_an_edit).await?);
    }
    Ok(rows)
}

async fn time_a_pipeline(client: &Client) -> anyhow::Result<Duration> {
    let started = Instant::now();
    let call = |client: Client| async move { client.call_tool("get_model_info", &json!({})).await };
    let calls: JoinSet<_> = (0..PIPELINED_CALLS).map(|_| call(client.clone())).collect();
    for reply in calls.join_all().await {
        reply?;
    }
    Ok(started.elapsed() / PIPELINED_CALLS)
}

impl Tools for Client {
    async fn call(&self, name: &'static str, arguments: Value) -> anyhow::Result<Value> {
        Ok(serde_json::from_str(&self.call_tool(name, &arguments).await?)?)
    }
}
