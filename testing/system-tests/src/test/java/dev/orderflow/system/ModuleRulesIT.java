package dev.orderflow.system;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.simpleName;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.orderflow.launcher.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The rules of docs/design.md, over every module that has been compiled, a newly added worker included. */
class ModuleRulesIT {
    private static final String STREAMS = "dev.orderflow.streams..";
    private static final String SHOP = "dev.orderflow.shop..";
    private static final String DOMAIN = "dev.orderflow.shop.domain..";
    private static final String STORES = "dev.orderflow.shop.[store|orderstore|stockstore|paymentstore]";
    private static final String EXAMPLE = "dev.orderflow.thumbnails..";
    private static final String LAUNCHER = "dev.orderflow.launcher..";
    private static final String RIG = "dev.orderflow.rig..";

    private static JavaClasses classes;

    @BeforeAll
    static void readEveryModule() throws IOException {
        try (Stream<Path> modules = Files.walk(Home.folder(), 2)) {
            classes = new ClassFileImporter()
                    .importPaths(modules.map(module -> module.resolve("target/classes"))
                            .filter(Files::isDirectory)
                            .filter(folder -> Files.exists(folder.resolve("dev/orderflow")))
                            .toList());
        }
    }

    @Test
    void noPackagesDependOnEachOtherInACircle() {
        slices().matching("dev.orderflow.(**)").should().beFreeOfCycles().check(classes);
    }

    @Test
    void theLibraryKnowsNothingOfTheShopAndItsCoreNothingOfQuarkus() {
        noClasses()
                .that()
                .resideInAnyPackage(STREAMS, EXAMPLE)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(SHOP)
                .check(classes);
        noClasses()
                .that()
                .resideInAPackage(STREAMS)
                .and()
                .resideOutsideOfPackages("dev.orderflow.streams.quarkus..", "dev.orderflow.streams.connector..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.quarkus..", "jakarta..")
                .check(classes);
    }

    @Test
    void theDomainDependsOnNothingButTheJdk() {
        classes()
                .that()
                .resideInAPackage(DOMAIN)
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(DOMAIN, "java..", "org.jspecify..")
                .check(classes);
    }

    @Test
    void eachStoresKeysArePrivateToIt() {
        classes()
                .that()
                .resideInAPackage(SHOP)
                .and()
                .haveNameMatching(".*(Keys|OrderHash)")
                .should()
                .bePackagePrivate()
                .andShould()
                .resideInAPackage(STORES)
                .check(classes);
        slices().matching("dev.orderflow.shop.(orderstore|stockstore|paymentstore)")
                .should()
                .notDependOnEachOther()
                .check(classes);
    }

    @Test
    void onlyTheStoresReadAndWriteKeys() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        SHOP,
                        "dev.orderflow.api..",
                        "dev.orderflow.inventory..",
                        "dev.orderflow.payment..",
                        "dev.orderflow.email..",
                        "dev.orderflow.webhook..")
                .and()
                .resideOutsideOfPackage(STORES)
                .should()
                .callMethodWhere(target(owner(simpleName("Redis"))).and(target(nameMatching("send|sendDurably"))))
                .check(classes);
    }

    @Test
    void servicesNeverDependOnEachOther() {
        slices().matching("dev.orderflow.(*)..")
                .should()
                .notDependOnEachOther()
                .ignoreDependency(alwaysTrue(), resideInAnyPackage(STREAMS, SHOP, LAUNCHER, RIG))
                .check(classes);
    }

    @Test
    void theToolsShareNoCodeWithTheServices() {
        String[] tools = {LAUNCHER, RIG, "dev.orderflow.cli..", "dev.orderflow.testkit.."};
        noClasses()
                .that()
                .resideInAnyPackage(tools)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(STREAMS, SHOP)
                .check(classes);
        noClasses()
                .that()
                .resideOutsideOfPackages(tools)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(tools)
                .check(classes);
    }

    @Test
    void theLauncherIsFreeOfTestCode() {
        classes()
                .that()
                .resideInAPackage(LAUNCHER)
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        LAUNCHER,
                        "java..",
                        "org.jspecify..",
                        "picocli..",
                        "com.fasterxml.jackson..",
                        "redis.clients.jedis..",
                        "org.subethamail..",
                        "jakarta.mail..")
                .check(classes);
    }

    @Test
    void onlyTheStripeGatewayAndTheWebhookKnowStripe() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.orderflow.payment.stripe..")
                .and()
                .doNotHaveSimpleName("StripeWebhook")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("com.stripe..")
                .check(classes);
    }

    @Test
    void everyPackageIsNullMarked() {
        assertThat(classes.stream().map(type -> type.getPackage()).distinct())
                .isNotEmpty()
                .allMatch(javaPackage -> javaPackage.isAnnotatedWith(NullMarked.class));
    }
}
