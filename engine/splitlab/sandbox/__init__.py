"""Marks students' code on the bundled Pyodide, under Deno with no permission at all."""

from splitlab.sandbox.pool import Answer, Sandbox
from splitlab.sandbox.process import SandboxError

__all__ = ["Answer", "Sandbox", "SandboxError"]
