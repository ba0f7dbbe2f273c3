//! Calls from our client to the mock bridge over loopback TCP, beside a bare echo between two threads.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::time::Instant;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use serde_json::{Value, json};
use sketchrig_benches::{boxes, runtime};
use sketchrig_protocol::{Action, Client, Entities, EntityRef, Operation, Trace};
use sketchrig_sim::Server;

const PIPELINED: u64 = 2000;

fn one_at_a_time(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("one_at_a_time");
    let (server, runtime) = (Server::start(Default::default()).unwrap(), runtime());
    let client = server.client();
    let mut bench = |name: &str, tool: &str, arguments: Value| {
        group.bench_function(name, |bencher| {
            bencher.iter_custom(|calls| {
                let started = Instant::now();
                runtime.block_on(async {
                    for _ in 0..calls {
                        client.call_tool(tool, &arguments).await.unwrap();
                    }
                });
                started.elapsed()
            });
        });
    };
    bench("get_model_info", "get_model_info", json!({}));
    let make = |arguments| {
        let made = runtime.block_on(client.call_tool("create_component", &arguments)).unwrap();
        serde_json::from_str::<Value>(&made).unwrap()["id"].clone()
    };
    let cube = make(json!({ "type": "cube", "dimensions": [100, 100, 100] }));
    for shape in ["cube", "cylinder", "sphere"] {
        let tool =
            make(json!({ "type": shape, "position": [45, 40, 35], "dimensions": [90, 90, 90] }));
        let operands = json!({ "operation": "difference", "target_id": cube, "tool_id": tool });
        bench(&format!("cube_minus_{shape}"), "boolean_operation", operands);
    }

    let mut echo = echo_server();
    let mut message = [0; 200];
    group.bench_function("bare_echo", |bencher| {
        bencher.iter(|| {
            echo.write_all(&message).and_then(|()| echo.read_exact(&mut message)).unwrap()
        });
    });
}

fn echo_server() -> TcpStream {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let ours = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let (mut theirs, _) = listener.accept().unwrap();
    [&ours, &theirs].iter().for_each(|stream| stream.set_nodelay(true).unwrap());
    std::thread::spawn(move || {
        let mut buffer = [0; 4096];
        while let Ok(count @ 1..) = theirs.read(&mut buffer) {
            theirs.write_all(&buffer[..count]).unwrap();
        }
    });
    ours
}

fn pipelined(criterion: &mut Criterion) {
    let (server, runtime) = (Server::start(Default::default()).unwrap(), runtime());
    let client = server.client();
    let call = |client: Client| async move { client.call_tool("get_model_info", &json!({})).await };
    let mut group = criterion.benchmark_group("pipelined");
    group.throughput(Throughput::Elements(PIPELINED)).bench_function("get_model_info", |bencher| {
        bencher.iter(|| {
            let calls: Vec<_> =
                (0..PIPELINED).map(|_| runtime.spawn(call(client.clone()))).collect();
            runtime.block_on(async {
                for call in calls {
                    call.await.unwrap().unwrap();
                }
            });
        });
    });
}

/// Everything counts: writing the request, the wire, validation, the model, reading the reply.
fn large_model(criterion: &mut Criterion) {
    const TRACE: usize = 10_000;
    const MODEL: usize = 100_000;
    let (server, runtime) = (Server::start(Default::default()).unwrap(), runtime());
    let client = server.client();
    let create = |client: &Client, first, count| {
        let trace = Trace::new(boxes(first, count));
        let started = Instant::now();
        runtime.block_on(client.execute_trace(trace)).unwrap();
        started.elapsed()
    };
    let call = |client: &Client, tool, arguments: Value| {
        runtime.block_on(client.call_tool(tool, &arguments)).unwrap()
    };
    let create_and_undo =
        |client: &Client| (create(client, MODEL, TRACE), call(client, "undo", json!({}))).0;

    let mut group = criterion.benchmark_group("model");
    group.sample_size(10).throughput(Throughput::Elements(TRACE as u64));
    let filled = std::cell::LazyCell::new(|| {
        let resident = || memory_stats::memory_stats().unwrap().physical_mem;
        let before = resident();
        (0..MODEL).step_by(1000).for_each(|first| _ = create(&client, first, 1000));
        eprintln!("\n{} bytes per box", (resident() - before) / MODEL);
    });
    group.bench_function("create_box/100000", |bencher| {
        std::cell::LazyCell::force(&filled);
        bencher.iter_custom(|traces| (0..traces).map(|_| create_and_undo(&client)).sum());
    });
    group.bench_function("create_box/empty", |bencher| {
        let server = Server::start(Default::default()).unwrap();
        let client = server.client();
        bencher.iter_custom(|traces| (0..traces).map(|_| create_and_undo(&client)).sum());
    });
    group.throughput(Throughput::Elements(1));
    for (name, recursive) in [("list_components/100000", false), ("list_recursively/100000", true)]
    {
        let page = json!({ "offset": MODEL - 50, "recursive": recursive });
        group.bench_function(name, |bencher| {
            std::cell::LazyCell::force(&filled);
            bencher.iter(|| call(&client, "list_components", page.clone()));
        });
    }
    // One group within another is enough to make the walk look inside every box.
    group.bench_function("list_nested/100000", |bencher| {
        std::cell::LazyCell::force(&filled);
        let mut operations = boxes(MODEL, 1);
        let entity_ids = vec![EntityRef::Result(operations[0].operation_id.clone())];
        operations
            .push(Operation::new("nest", Action::CreateGroup(Entities { entity_ids }.into())));
        runtime.block_on(client.execute_trace(Trace::new(operations))).unwrap();
        let page = json!({ "offset": MODEL - 50, "recursive": true });
        bencher.iter(|| call(&client, "list_components", page.clone()));
    });
}

// The memory figure needs a heap that has not yet grown and been freed, so it goes first.
criterion_group!(benches, large_model, one_at_a_time, pipelined);
criterion_main!(benches);
