"""The candidate's process. It calls the model on what the judge sends, and knows no reference."""

import json
import os
import select
import sys

if __name__ == "__main__":
    # While the judge starts, this process takes no core from another candidate.
    descriptor = int(sys.argv[1])
    select.select([descriptor], [], [])

    from .model_calls import serve

    serve(descriptor, json.loads(sys.argv[2]))
    # To unload torch takes a noticeable part of a candidate's cost.
    os._exit(0)
