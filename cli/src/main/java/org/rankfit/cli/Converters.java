package org.rankfit.cli;

import java.math.BigDecimal;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.rankfit.Backend;
import org.rankfit.Loss;
import org.rankfit.Solver;
import org.rankfit.cli.simulate.Noise;
import org.rankfit.cli.simulate.Observation;
import picocli.CommandLine;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Turns options' text into values, with messages in the user's terms and not in Java's. */
final class Converters {

    private Converters() {}

    static void register(CommandLine command) {
        ITypeConverter<Integer> integers = number(Integer::valueOf, "a whole number up to " + Integer.MAX_VALUE);
        // BigDecimal refuses NaN, Infinity and 2f, which Double.valueOf would take.
        ITypeConverter<Double> doubles =
                number(text -> new BigDecimal(text).doubleValue(), "a number such as 0.5 or 1e-6");
        command.registerConverter(int.class, integers)
                .registerConverter(Integer.class, integers)
                .registerConverter(long.class, number(Long::valueOf, "a whole number"))
                .registerConverter(Long.class, number(Long::valueOf, "a whole number"))
                .registerConverter(double.class, doubles)
                .registerConverter(Double.class, doubles)
                .registerConverter(Loss.class, named(Loss::named))
                .registerConverter(Solver.class, named(Solver::named))
                .registerConverter(Backend.class, named(Backend::named))
                .registerConverter(Observation.class, named(Observation::named))
                .registerConverter(Noise.class, named(Noise::named));
    }

    /** Reads a number, or {@code auto} as no value at all. */
    static final class NumberOrAuto implements ITypeConverter<Double> {
        @Override
        public @Nullable Double convert(String text) throws Exception {
            return text.equalsIgnoreCase("auto")
                    ? null
                    : number(digits -> new BigDecimal(digits).doubleValue(), "a number or auto")
                            .convert(text);
        }
    }

    /** Reads a whole number, or {@code auto} as no value at all. */
    static final class IntegerOrAuto implements ITypeConverter<Integer> {
        @Override
        public @Nullable Integer convert(String text) throws Exception {
            return text.equalsIgnoreCase("auto")
                    ? null
                    : number(Integer::valueOf, "a whole number or auto").convert(text);
        }
    }

    private static <T> ITypeConverter<T> number(Function<String, T> parser, String expected) {
        return text -> {
            try {
                return parser.apply(text);
            } catch (NumberFormatException e) {
                throw new TypeConversionException("'" + text + "' is not " + expected);
            }
        };
    }

    private static <T> ITypeConverter<T> named(Function<String, T> lookup) {
        return text -> {
            try {
                return lookup.apply(text);
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException(e.getMessage());
            }
        };
    }
}
