"""What Claude Code tells a hook."""

import os

BEFORE_WORK = ("SessionStart", "UserPromptSubmit")
AFTER_A_TOOL = ("PostToolUse", "PostToolUseFailure")


class Event:
    def __init__(self, fields: object) -> None:
        self._fields = fields
        self.name = self._text("hook_event_name")
        if not self.name:
            from plangraph.model.errors import PlangraphError

            raise PlangraphError("the event is not an object with a 'hook_event_name'")
        self.cwd = os.path.realpath(self._text("cwd") or ".")
        self.session = self._text("session_id")
        self.was_sent_back = self._value("stop_hook_active") is True
        self.is_compaction = self._text("source") == "compact"
        self.text_before_edit = self._text("tool_response", "originalFile")
        folder, name = os.path.split(self._text("tool_input", "file_path"))
        self.edited_file = name and os.path.join(os.path.realpath(os.path.join(self.cwd, folder)), name)
        """Empty if the tool names no file."""

    def folders(self) -> list[str]:
        """Where to look for plans: the project, and the root of the repository that the agent is in."""
        project, root = os.path.realpath(os.environ.get("CLAUDE_PROJECT_DIR") or self.cwd), self.cwd
        while not os.path.exists(os.path.join(root, ".git")):
            if root == (root := os.path.dirname(root)):
                root = project
                break
        return [folder for folder in dict.fromkeys((project, root)) if os.path.isdir(folder)]

    def _value(self, *keys: str) -> object:
        value = self._fields
        for key in keys:
            value = value.get(key) if isinstance(value, dict) else None
        return value

    def _text(self, *keys: str) -> str:
        return value if isinstance(value := self._value(*keys), str) else ""
