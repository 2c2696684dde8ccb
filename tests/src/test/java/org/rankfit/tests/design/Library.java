package org.rankfit.tests.design;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.rankfit.Backend;

/** The classes of the embeddable library, without those of the other modules. */
final class Library {

    static final JavaClasses CLASSES = new ClassFileImporter()
            .importUrl(Backend.class.getProtectionDomain().getCodeSource().getLocation());

    private Library() {}
}
