#!/usr/bin/env python
"""Django's commands; the same as `saywhy manage`."""

import sys

from saywhy import site

if __name__ == "__main__":
    site.manage(sys.argv[1:])
