import sys

from conformance.fuzz.cases import main

sys.exit(main())
