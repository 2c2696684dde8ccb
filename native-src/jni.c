/*
 * The native methods of CLibrary.java, whose callers have checked every length. The arrays are used where they lie,
 * which holds up the garbage collector meanwhile.
 */
#include <jni.h>
#include <stddef.h>
#include <stdint.h>

#include "cell_sums.h"
#include "pair_sums.h"
#include "sampled_sums.h"

#define NATIVE(type, name, ...)                                                                                        \
    JNIEXPORT type JNICALL Java_org_rankfit_openblas_CLibrary_##name(JNIEnv *env, __attribute__((unused)) jclass owner, \
                                                                     __VA_ARGS__)
#define COUNT(arrays) ((int) (sizeof(arrays) / sizeof(jarray)))

/* In the order of the constants in NativeCells.java. */
enum { DOTS, COMBINE, MOMENTS };
enum { SAMPLED_DOTS, PRODUCT, GRADIENT, BLOCKS };

static void release(JNIEnv *env, int count, const jarray *arrays, void **data) {
    while (count-- > 0) {
        if (data[count]) {
            (*env)->ReleasePrimitiveArrayCritical(env, arrays[count], data[count], 0);
        }
    }
}

/* Sets the address of each array, or NULL for a null. If the JVM cannot give one, it has an exception pending. */
static bool hold(JNIEnv *env, int count, const jarray *arrays, void **data) {
    for (int i = 0; i < count; i++) {
        data[i] = arrays[i] ? (*env)->GetPrimitiveArrayCritical(env, arrays[i], NULL) : NULL;
        if (arrays[i] && !data[i]) {
            release(env, i, arrays, data);
            return false;
        }
    }
    return true;
}

JNIEXPORT jint JNICALL Java_org_rankfit_openblas_CLibrary_widestPath(__attribute__((unused)) JNIEnv *env,
                                                                     __attribute__((unused)) jclass owner) {
    return rankfit_widest_path();
}

NATIVE(jint, floatsToCacheLine, jarray values) {
    void *data = NULL;
    if (hold(env, 1, &values, &data)) {
        release(env, 1, &values, &data);
    }
    return (jint) (-(uintptr_t) data % 64 / sizeof(float));
}

NATIVE(void, pairSums, jint path, jarray points, jdouble scale, jint row_from, jint row_to, jint col_from, jint col_to,
       jarray charges, jarray values, jarray slopes, jarray curves) {
    const jarray arrays[] = {points, charges, values, slopes, curves};
    void *data[COUNT(arrays)];
    if (hold(env, COUNT(arrays), arrays, data)) {
        rankfit_pair_sums(path, data[0], scale, row_from, row_to, col_from, col_to, data[1], data[2], data[3], data[4]);
        release(env, COUNT(arrays), arrays, data);
    }
}

NATIVE(jboolean, cellSums, jint path, jint loop, jarray table, jint offset, jint entries, jint width, jint lines,
       jarray start, jarray index, jint cells, jarray in, jarray weights, jarray out) {
    const jarray arrays[] = {table, start, index, in, weights, out};
    void *data[COUNT(arrays)];
    if (!hold(env, COUNT(arrays), arrays, data)) {
        return false;
    }
    const struct cell_sums *sums = rankfit_cell_sums(path, width);
    const struct block block = {(float *) data[0] + offset, data[1], data[2], entries, cells, width, lines};
    bool sound = loop == DOTS      ? sums->dots(&block, data[3], data[5])
                 : loop == COMBINE ? sums->combine(&block, data[3], data[5])
                                   : sums->moments(&block, data[3], data[4], data[5]);
    release(env, COUNT(arrays), arrays, data);
    return sound;
}

NATIVE(jboolean, gather, jarray pairs, jint size, jarray index, jint count, jarray first, jarray second) {
    const jarray arrays[] = {pairs, index, first, second};
    void *data[COUNT(arrays)];
    if (!hold(env, COUNT(arrays), arrays, data)) {
        return false;
    }
    bool sound = rankfit_gather(data[0], size, data[1], count, data[2], data[3]);
    release(env, COUNT(arrays), arrays, data);
    return sound;
}

NATIVE(jboolean, sampledSums, jint path, jint loop, jarray first_index, jarray second_index, jint first_rows,
       jint second_rows, jint from, jint to, jint width, jarray of_cells, jarray first, jarray second, jarray residuals,
       jarray first_out, jarray second_out) {
    const jarray arrays[] = {first_index, second_index, of_cells, first, second, residuals, first_out, second_out};
    void *data[COUNT(arrays)];
    if (!hold(env, COUNT(arrays), arrays, data)) {
        return false;
    }
    const struct sampled_sums *sums = rankfit_sampled_sums(path);
    const struct sampled cells = {data[0], data[1], first_rows, second_rows, from, to, width};
    bool sound = loop == SAMPLED_DOTS ? sums->dots(&cells, data[3], data[4], data[2])
                 : loop == PRODUCT    ? sums->product(&cells, data[2], data[4], data[3])
                 : loop == BLOCKS     ? sums->blocks(&cells, data[2], data[4], data[3])
                                      : sums->gradient(&cells, data[2], data[3], data[4], data[5], data[6], data[7]);
    release(env, COUNT(arrays), arrays, data);
    return sound;
}
