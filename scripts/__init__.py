"""Set-up, benchmarks, evaluations and fits. None of it is part of the wheel."""
