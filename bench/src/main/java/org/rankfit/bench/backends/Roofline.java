package org.rankfit.bench.backends;

import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.rankfit.bench.jmh.Case;
import org.rankfit.bench.jmh.Cost;
import org.rankfit.bench.jmh.Work;
import org.rankfit.cli.page.Text;

/** The least time that the machine allows a kernel, after Williams, Waterman and Patterson (2009). */
record Roofline(Run run) {

    static final String METHOD = "A kernel's limit is the longer of two times: the bytes that it reads, at the rate of "
            + "the first cache that holds its working set, and its formula's operations, at the rate of fused "
            + "multiply-adds in its own precision. The rates are one thread's fastest iteration of a sequential sum and "
            + "of a loop in registers, on the processor's widest vectors. Nothing is allowed for scattered reads or "
            + "for writes.";

    /** The limit's time over the measured one, or NaN if the case has no limit or the run lacks a rate. */
    double share(Measurement each) {
        Cost cost = each.of().cost();
        double least = Math.max(reading(cost), arithmetic(cost));
        return least > 0 && each.of().threads() == 1 ? least / each.time() : Double.NaN;
    }

    /** Names what sets a case's limit. */
    String bound(Case timed) {
        Cost cost = timed.cost();
        double reading = reading(cost);
        double arithmetic = arithmetic(cost);
        if (!(reading + arithmetic > 0)) {
            return Text.NONE;
        }
        return reading > arithmetic ? holder(cost).name() : "FMA";
    }

    /** The measured rates, for people to read. */
    String rates() {
        String reads = run.environment().caches().stream()
                .map(cache -> Text.number(bandwidth(cache) / 1e9) + " from " + cache.name()
                        + (cache.bytes() < Long.MAX_VALUE ? " (" + (cache.bytes() >> 10) + " KiB)" : ""))
                .collect(Collectors.joining(", "));
        return "One thread's GFLOPS: " + Text.number(flops(false) / 1e9) + " in double and "
                + Text.number(flops(true) / 1e9) + " in single precision. Its GB/s: " + reads + ".";
    }

    private double reading(Cost cost) {
        return cost.bytes() / bandwidth(holder(cost));
    }

    private double arithmetic(Cost cost) {
        return cost.flops() / flops(cost.isSingle());
    }

    private Cache holder(Cost cost) {
        List<Cache> caches = run.environment().caches();
        return caches.stream()
                .filter(cache -> cost.workingSet() <= cache.bytes())
                .findFirst()
                .orElseThrow();
    }

    private double bandwidth(Cache cache) {
        Case probe = Work.READ_LIMIT.at(cache.probe());
        return probe.cost().bytes() / fastest(probe);
    }

    private double flops(boolean isSingle) {
        Case loop = (isSingle ? Work.SINGLE_LIMIT : Work.DOUBLE_LIMIT).at(Suite.MULTIPLY_ADDS);
        return loop.cost().flops() / fastest(loop);
    }

    private double fastest(Case timed) {
        return run.where(timed::equals)
                .mapToDouble(each -> Collections.min(each.seconds()))
                .min()
                .orElse(Double.NaN);
    }
}
