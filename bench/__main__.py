"""Usage: python -m bench [NAME]...  With no name, all but the two long ones."""

import importlib
import sys

QUICK = ("rules", "scaling", "serving", "fairness")
LONG = ("computer", "soak")

if unknown := set(sys.argv[1:]) - {*QUICK, *LONG}:
    sys.exit(f"No benchmark is called {unknown.pop()}. There are: {', '.join(QUICK + LONG)}.")
for name in sys.argv[1:] or QUICK:
    print(f"\n== {name}", flush=True)
    importlib.import_module(f"bench.{name}").main()
