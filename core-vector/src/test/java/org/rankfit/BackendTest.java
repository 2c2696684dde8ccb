package org.rankfit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.rankfit.internal.kernels.ScalarKernels;
import org.rankfit.spi.Kernels;

class BackendTest {

    @Test
    void isFoundByNameInAnyCase() {
        assertThat(Backend.named("auto")).isSameAs(Backend.auto());
        assertThat(Backend.named("Scalar")).isSameAs(Backend.scalar());
        assertThat(Backend.named("VECTOR")).isSameAs(Backend.vector());
    }

    @Test
    void anUnknownNameIsRefusedWithTheChoices() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Backend.named("gpu"))
                .withMessageContainingAll("'gpu'", "auto, scalar, vector");
    }

    @Test
    void autoKeepsItsNameAndRunsTheFastestUsableKernels() {
        Backend fastest = Backend.vector().isUsable() ? Backend.vector() : Backend.scalar();
        assertThat(Backend.auto().name()).isEqualTo("auto");
        assertThat(Backend.auto().kernels()).isSameAs(fastest.kernels());
    }

    @Test
    void scalarIsAlwaysUsable() {
        assertThat(Backend.scalar().whyUnusable()).isEmpty();
        assertThat(Backend.all()).contains(Backend.scalar()).doesNotContain(Backend.auto());
    }

    @Test
    void wrapsAUsersKernels() {
        Kernels own = new ScalarKernels();
        assertThat(Backend.of(own).kernels()).isSameAs(own);
        assertThat(Backend.of(own).name()).isEqualTo(own.name());
    }
}
