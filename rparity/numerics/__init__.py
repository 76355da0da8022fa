"""Arithmetic with R's bits: kernels, threads, sums, the random stream and linear algebra."""
