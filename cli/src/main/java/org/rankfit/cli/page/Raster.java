package org.rankfit.cli.page;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.function.DoubleToIntFunction;
import java.util.stream.DoubleStream;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** A row-major table of values on its way to becoming pixels. */
final class Raster {

    /** About the pixels that a map has on a screen; a browser would drop further rows and columns unseen. */
    private static final int MOST_PIXELS = 340;

    private final int rows;
    private final int cols;
    private final double[] values;

    Raster(int rows, int cols, double[] values) {
        if (rows < 1 || cols < 1 || (long) rows * cols != values.length) {
            throw new IllegalArgumentException(
                    values.length + " values do not fill " + rows + " by " + cols + " cells");
        }
        this.rows = rows;
        this.cols = cols;
        this.values = values;
    }

    int rows() {
        return rows;
    }

    int cols() {
        return cols;
    }

    double get(int row, int col) {
        return values[row * cols + col];
    }

    DoubleStream finite() {
        return Arrays.stream(values).filter(Double::isFinite);
    }

    /** Merges blocks of cells until the table fits a screen: to their mean, or to the one farthest from zero. */
    Raster reduced(boolean keepExtremes) {
        int height = Math.min(rows, MOST_PIXELS);
        int width = Math.min(cols, MOST_PIXELS);
        double[] merged = new double[height * width];
        int[] counts = new int[merged.length];
        for (int cell = 0; cell < values.length; cell++) {
            int pixel = (int) ((long) (cell / cols) * height / rows * width + (long) (cell % cols) * width / cols);
            double value = values[cell];
            if (!Double.isNaN(value)) {
                counts[pixel]++;
                if (!keepExtremes) {
                    merged[pixel] += value;
                } else if (Math.abs(value) > Math.abs(merged[pixel])) {
                    merged[pixel] = value;
                }
            }
        }
        Arrays.setAll(merged, i -> counts[i] == 0 ? Double.NaN : keepExtremes ? merged[i] : merged[i] / counts[i]);
        return new Raster(height, width, merged);
    }

    byte[] png(DoubleToIntFunction rgb) {
        BufferedImage image = new BufferedImage(cols, rows, BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, cols, rows, Arrays.stream(values).mapToInt(rgb).toArray(), 0, cols);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ImageOutputStream stream = new MemoryCacheImageOutputStream(bytes)) {
            ImageIO.write(image, "png", stream);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
