"""`python -m explorer.hosts.runtime` fetches the runtime, if it is not there yet."""

import sys

from .fetch import NoRuntime, fetch_runtime

try:
    print(f"The engine's runtime for browsers is in {fetch_runtime()}")
except NoRuntime as error:
    sys.exit(f"The engine's runtime for browsers was not fetched. {error}")
