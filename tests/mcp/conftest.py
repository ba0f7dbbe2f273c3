import json
import os
import shutil
from contextlib import contextmanager

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client


class Agent:
    """A blocking face on an MCP session."""

    def __init__(self, portal, session):
        self.portal, self.session = portal, session

    def ask(self, method, *arguments):
        return self.portal.call(getattr(self.session, method), *arguments)

    def tools(self):
        return {tool.name: tool for tool in self.ask("list_tools").tools}

    def result(self, tool, /, **arguments):
        return self.ask("call_tool", tool, arguments)

    def text(self, tool, /, **arguments):
        return self.result(tool, **arguments).content[-1].text

    def call(self, tool, /, **arguments):
        result = self.result(tool, **arguments)
        text = result.content[-1].text
        assert not result.isError and text.startswith("{"), text
        return json.loads(text)


@pytest.fixture(scope="session")
def connect():
    """Opens a session over any of the client library's transports."""

    @contextmanager
    def over(transport):
        with start_blocking_portal() as portal:
            with portal.wrap_async_context_manager(transport) as (reader, writer, *_):
                with portal.wrap_async_context_manager(ClientSession(reader, writer)) as session:
                    portal.call(session.initialize)
                    yield Agent(portal, session)

    return over


@pytest.fixture(scope="session")
def sketchrig():
    return os.path.abspath(os.environ["SKETCHRIG"])


@pytest.fixture(scope="session")
def environment(tmp_path_factory):
    home = str(tmp_path_factory.mktemp("home"))
    folders = dict.fromkeys(["HOME", "USERPROFILE", "TEMP", "TMPDIR"], home)
    return {**folders, "PATH": os.environ["PATH"], "SKETCHRIG_SECRET_FILE": f"{home}/secret"}


@pytest.fixture(scope="session")
def start(connect, sketchrig, environment):
    """Runs `sketchrig ARGUMENTS` as a stdio server."""

    def run(*arguments):
        arguments = [str(argument) for argument in arguments]
        server = StdioServerParameters(command=sketchrig, args=arguments, env=environment)
        return connect(stdio_client(server))

    return run


@pytest.fixture(scope="session")
def servers(sketchrig):
    return {"sketchup-mcp2": [shutil.which("sketchup-mcp2")], "sketchrig": [sketchrig, "mcp"]}
