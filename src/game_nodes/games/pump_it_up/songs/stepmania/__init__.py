"""StepMania's `.sm` and `.ssc` files. Import it late, as `simfile` is slow to load."""

import warnings

# `simfile` imports `fs`, which imports pkg_resources, which complains of its own age.
warnings.filterwarnings("ignore", message="(?s).*pkg_resources")
