"""StepMania's `.sm` and `.ssc` files.

Their tags are split by `msdparser`, which the `simfile` library is built on. That library's notes
and timing are not used: it makes no warps of negative tempos or stops, reads no StepF2 marks, keeps
no line numbers, and needs `pkg_resources`. A test checks our times against it.
"""
