package org.corehours.billing;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Shares out a whole number, such as cents or seconds, so that the parts add up to it exactly. */
final class LargestRemainder {
    private LargestRemainder() {}

    /**
     * Each part is rounded towards zero. What is left goes to the parts with the largest remainders, and in a tie to the
     * earlier part. The weights must be positive.
     */
    static List<BigInteger> share(BigInteger whole, List<BigDecimal> weights) {
        if (weights.size() == 1) {
            return List.of(whole);
        }
        BigDecimal sum = weights.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
        List<BigDecimal[]> divided = weights.stream()
                .map(weight -> new BigDecimal(whole.abs()).multiply(weight).divideAndRemainder(sum))
                .toList();
        List<BigInteger> parts = new ArrayList<>(
                divided.stream().map(part -> part[0].toBigInteger()).toList());
        BigInteger left = parts.stream().reduce(whole.abs(), BigInteger::subtract);
        IntStream.range(0, parts.size())
                .boxed()
                .sorted(Comparator.comparing(at -> divided.get(at)[1].negate()))
                .limit(left.longValueExact())
                .forEach(at -> parts.set(at, parts.get(at).add(BigInteger.ONE)));
        return parts.stream()
                .map(part -> whole.signum() < 0 ? part.negate() : part)
                .toList();
    }
}
