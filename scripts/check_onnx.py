#!/usr/bin/env python3
"""Check that ONNX Runtime gives the exported connection network's outputs as cordon does."""
import argparse
import importlib
import subprocess
import tempfile
from pathlib import Path

TOLERANCE = 1e-4
OUTPUTS = 7 * 7 + 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cordon", default="build/cordon")
    parser.add_argument("--network", default="on", help="a weights file")
    parser.add_argument("--positions", default="500")
    options = parser.parse_args()
    # Imported by name, so that the type check needs neither package.
    numpy, onnxruntime = map(importlib.import_module, ("numpy", "onnxruntime"))

    job = [options.cordon, "connection", "--network", options.network]
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder, "connection.onnx")
        subprocess.run([*job, "export", model], check=True)
        session = onnxruntime.InferenceSession(model.read_bytes(),
                                               providers=["CPUExecutionProvider"])
    trace = subprocess.run([*job, "trace", "--positions", options.positions], check=True,
                           stdout=subprocess.PIPE, text=True).stdout
    rows = numpy.loadtxt(trace.splitlines(), dtype=numpy.float32, ndmin=2)
    planes = rows[:, :-OUTPUTS].reshape(len(rows), -1, 7, 7)
    outputs = numpy.hstack(session.run(["policy", "value"], {"planes": planes}))
    difference = numpy.abs(outputs - rows[:, -OUTPUTS:]).max()
    print(f"ONNX Runtime {onnxruntime.__version__}, {len(rows)} positions: "
          f"the largest difference is {difference:.1e}")
    if not difference <= TOLERANCE:
        raise SystemExit(f"that is more than {TOLERANCE}")


if __name__ == "__main__":
    main()
