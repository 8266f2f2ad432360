"""The fits and benchmarks are too slow to run here, but a renamed module must not break them unnoticed."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def test_every_tool_and_benchmark_can_be_imported():
    modules = [f"scripts.{path.parent.name}.{path.stem}" for path in sorted(ROOT.glob("scripts/*/*.py"))]
    assert modules
    result = subprocess.run([sys.executable, "-c", f"import {', '.join(modules)}"], cwd=ROOT, capture_output=True)
    assert result.returncode == 0, result.stderr.decode()
