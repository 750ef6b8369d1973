"""Puts the compiled engine in the wheel, where there is a compiler to make it."""

from pathlib import Path
from runpy import run_path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileEngine(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if run_path(str(Path(self.root, "packaging", "compile_engine.py")))["build"]():
            build_data["artifacts"].append("fragments_desktop/_compiled/**")
            build_data.update(pure_python=False, infer_tag=True)
