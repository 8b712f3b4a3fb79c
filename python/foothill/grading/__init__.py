"""foothill grade: judges generated kernels against PyTorch references, as docs/grading.md says."""
