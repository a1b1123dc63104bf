"""The tools and the graph model, served through the MCP SDK."""

from collections.abc import Callable
from functools import wraps
from importlib.metadata import version
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from plangraph.agents import tools
from plangraph.agents.replies import MOST_CHARACTERS
from plangraph.model.errors import PlangraphError
from plangraph.model.installation import CYPHER
from plangraph.registry import all_formats
from plangraph.reports.style import shortened
from plangraph.terminal import printable

_READS = ToolAnnotations(read_only_hint=True)
_WRITES = ToolAnnotations(read_only_hint=False, destructive_hint=True)


class Server(MCPServer):
    def __init__(self) -> None:
        super().__init__("plangraph", version=version("plangraph"), log_level="WARNING")
        declared = [(format.load(tool.call), tool.writes) for format in all_formats().values() for tool in format.tools]
        for call, writes in *((call, False) for call in tools.TOOLS), *declared:
            self.add_tool(_explaining(call), annotations=_WRITES if writes else _READS, structured_output=False)
        self.resource("plangraph://graph-model", mime_type="text/markdown")(graph_model)

    async def call_tool(self, name: str, arguments: dict[str, Any], context: Any = None) -> Any:
        """The SDK ignores an unknown argument, so a misspelled filter or `dry_run` would go unnoticed."""
        for tool in await self.list_tools():
            known = tool.input_schema["properties"]
            if tool.name == name and (unknown := [argument for argument in arguments if argument not in known]):
                raise ToolError(f"{name} takes no '{unknown[0]}', only {', '.join(known)}")
        return await super().call_tool(name, arguments, context)


def graph_model() -> str:
    """The labels, properties and links that a query can use."""
    return (CYPHER.parent / "docs" / "graph.md").read_text(encoding="utf-8")


def _explaining(call: Callable[..., str]) -> Callable[..., str]:
    """The SDK shows the agent the text of a `ToolError`, and of no other."""

    @wraps(call)
    def explaining(**arguments: Any) -> str:
        try:
            return call(**arguments)
        except (PlangraphError, OSError) as error:
            message = "\n".join(map(printable, str(error).split("\n")))
            raise ToolError(shortened(message, MOST_CHARACTERS // 2)) from error

    return explaining
