# Trains one peer on a completion problem for `bench/run race`, and prints the seconds that training took.
#
#   Rscript completion.R libmf|softimpute CELLS FACTORS PASSES STEP
#
# Both files are big-endian. CELLS holds the integers size, rank and count, then the rows and the columns, counted
# from 0, then the values. FACTORS gets U and then V, row after row.
arguments <- commandArgs(trailingOnly = TRUE)
passes <- as.integer(arguments[4])

input <- file(arguments[2], "rb")
read <- function(type, count) readBin(input, type, count, endian = "big")
size <- read("integer", 1)
rank <- read("integer", 1)
count <- read("integer", 1)
rows <- read("integer", count)
cols <- read("integer", count)
values <- read("double", count)
close(input)

libmf <- function() {
  model <- recosystem::Reco()
  cells <- recosystem::data_memory(rows, cols, values)
  options <- list(
    dim = rank, lrate = as.numeric(arguments[5]), niter = passes,
    costp_l2 = 0, costq_l2 = 0, nthread = 1, verbose = FALSE
  )
  time <- system.time(model$train(cells, opts = options))
  factors <- model$output(recosystem::out_memory(), recosystem::out_memory())
  list(time = time, left = factors$P, right = factors$Q)
}

softimpute <- function() {
  suppressMessages(library(softImpute))
  cells <- Incomplete(rows + 1, cols + 1, values)
  time <- system.time(model <- suppressWarnings(
    softImpute(cells, rank.max = rank, lambda = 0, type = "als", thresh = 0, maxit = passes)
  ))
  list(time = time, left = model$u %*% diag(model$d), right = model$v)
}

set.seed(1)
result <- switch(arguments[1], libmf = libmf(), softimpute = softimpute())
stopifnot(nrow(result$left) == size, nrow(result$right) == size)
writeBin(as.double(c(t(result$left), t(result$right))), arguments[3], endian = "big")
cat(result$time[["elapsed"]], "\n")
