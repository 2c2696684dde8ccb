package org.rankfit.tests.design;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Whatever is exported must keep working, so each change to it shows as a change to a committed listing. */
class PublicApiTest {

    private static final Path LISTING = Path.of("..", "docs", "api.txt");
    private static final String UPDATE =
            "mvn -q test -pl tests -am -Dtest=PublicApiTest -Dsurefire.failIfNoSpecifiedTests=false -Dapi.update=true";
    private static final Set<String> EXPORTED = Set.of("org.rankfit", "org.rankfit.io", "org.rankfit.spi");
    private static final Pattern PACKAGE = Pattern.compile("\\b([a-z]\\w*\\.)+(?=[A-Z])");

    @Test
    void signaturesMatchTheListing() throws IOException {
        List<String> lines = Stream.concat(Stream.of("# The public API. To update it: " + UPDATE), signatures())
                .toList();
        if (Boolean.getBoolean("api.update")) {
            Files.writeString(LISTING, String.join("\n", lines) + "\n");
        }
        assertThat(lines)
                .as("The public API. If the change is meant, run: " + UPDATE)
                .containsExactlyElementsOf(Files.readAllLines(LISTING));
    }

    @Test
    void signaturesNameOnlyExportedTypesAndTheJdks() {
        assertThat(signatures().flatMap(line -> PACKAGE.matcher(line).results()).map(MatchResult::group))
                .isNotEmpty()
                .allMatch(prefix -> prefix.startsWith("java.") || EXPORTED.contains(prefix.replaceAll("\\.$", "")));
    }

    @Test
    void noRecordIsExported() {
        assertThat(exportedTypes()).isNotEmpty().noneMatch(Class::isRecord);
    }

    private static Stream<Class<?>> exportedTypes() {
        return Library.CLASSES.stream()
                .filter(type -> EXPORTED.contains(type.getPackageName()))
                .<Class<?>>map(JavaClass::reflect)
                .filter(PublicApiTest::isExported)
                .sorted(Comparator.comparing(Class::getName));
    }

    private static Stream<String> signatures() {
        return exportedTypes().flatMap(type -> Stream.concat(Stream.of("", heading(type)), members(type)));
    }

    private static String heading(Class<?> type) {
        String parents = Stream.concat(
                        Stream.ofNullable(type.getGenericSuperclass()), Arrays.stream(type.getGenericInterfaces()))
                .filter(parent -> !parent.equals(Object.class))
                .map(Type::getTypeName)
                .collect(joining(", "));
        // Only later JDKs print the word "sealed".
        String declaration = type.toGenericString().replaceAll("(non-)?sealed ", "");
        return (type.isSealed() ? "sealed " : "") + declaration + (parents.isEmpty() ? "" : " : " + parents);
    }

    private static Stream<String> members(Class<?> type) {
        return Stream.<Member[]>of(type.getDeclaredFields(), type.getDeclaredConstructors(), type.getDeclaredMethods())
                .flatMap(members -> Arrays.stream(members)
                        .filter(member -> isVisible(member.getModifiers()) && !member.isSynthetic())
                        .sorted(Comparator.comparing(Member::getName).thenComparing(PublicApiTest::signature)))
                .map(member -> "    " + signature(member));
    }

    private static String signature(Member member) {
        String full = member instanceof Field field ? field.toGenericString() : ((Executable) member).toGenericString();
        // Callers cannot tell whether a method is synchronized.
        return full.replace(member.getDeclaringClass().getName() + ".", "").replace("synchronized ", "");
    }

    private static boolean isExported(Class<?> type) {
        return isVisible(type.getModifiers())
                && (type.getEnclosingClass() == null || isExported(type.getEnclosingClass()));
    }

    private static boolean isVisible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }
}
