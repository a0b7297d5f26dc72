package dev.orderflow.distribution;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.jar.Attributes.Name.CLASS_PATH;
import static java.util.jar.Attributes.Name.MAIN_CLASS;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/**
 * Packs order-api, every *-worker and the tools of a built checkout. All code is in lib/, each jar once. A program's own
 * jar holds only a manifest that lists its class path, because not every unzip tool restores links.
 */
public final class Archive {
    private static final List<String> COPIED = List.of(
            "orderflow",
            "README.md",
            "CHANGELOG.md",
            "LICENSE",
            "config/jvm.options",
            "config/redis.conf",
            "config/orderflow.service",
            "docs",
            "observability",
            "tools/redis");

    private final Path checkout;
    private final Path root;

    /** Each file of lib/ by its name, and where it was copied from. */
    private final Map<String, Path> libraries = new LinkedHashMap<>();

    private Archive(Path checkout, Path root) {
        this.checkout = checkout;
        this.root = root;
    }

    /** Takes the checkout's folder and the zip file to write. */
    public static void main(String[] arguments) throws IOException {
        Path zip = Path.of(arguments[1]);
        Path draft = Path.of(zip + ".part");
        Files.deleteIfExists(draft);
        try (FileSystem files =
                FileSystems.newFileSystem(draft, Map.of("create", "true", "enablePosixFileAttributes", "true"))) {
            String folder = zip.getFileName().toString().replaceFirst("\\.zip$", "");
            new Archive(Path.of(arguments[0]), files.getPath(folder)).fill();
        }
        Files.move(draft, zip, ATOMIC_MOVE);
    }

    private void fill() throws IOException {
        for (String name : COPIED) {
            for (Path file : filesIn(checkout.resolve(name))) {
                Files.copy(file, entry(checkout.relativize(file).toString()));
            }
        }
        try (DirectoryStream<Path> modules = Files.newDirectoryStream(checkout, "{order-api,*-worker}")) {
            for (Path module : modules) {
                if (Files.exists(module.resolve("pom.xml"))) {
                    addService(module.getFileName().toString());
                }
            }
        }
        addTool("launcher");
        addTool("cli");

        try (Stream<Path> all = Files.walk(root)) {
            for (Path path : all.toList()) {
                boolean executable = Files.isDirectory(path) || path.toString().matches(".*(/orderflow|\\.sh)");
                Files.setPosixFilePermissions(
                        path, PosixFilePermissions.fromString(executable ? "rwxr-xr-x" : "rw-r--r--"));
            }
        }
    }

    private void addService(String module) throws IOException {
        Path app = checkout.resolve(module + "/target/quarkus-app");
        Manifest manifest = manifestOf(app.resolve("quarkus-run.jar"));
        // Quarkus's usual entry point only loads the jars from the service's own folder, and then calls this class.
        manifest.getMainAttributes().put(MAIN_CLASS, "io.quarkus.runner.GeneratedMain");

        // The classes that Quarkus has changed come first, so that they hide their originals.
        var jars = new ArrayList<Path>();
        for (String part :
                List.of("quarkus/transformed-bytecode.jar", "quarkus/generated-bytecode.jar", "app", "lib")) {
            jars.addAll(filesIn(app.resolve(part)));
        }
        addProgram(module, "services/" + module + "/quarkus-run.jar", manifest, jars);
    }

    private void addTool(String tool) throws IOException {
        Path jar = checkout.resolve("tools/" + tool + "/target/orderflow-" + tool + ".jar");
        Manifest manifest = manifestOf(jar);
        Stream<Path> needed = Stream.of(
                        manifest.getMainAttributes().getValue(CLASS_PATH).split(" "))
                .map(jar::resolveSibling);
        addProgram(
                tool,
                tool + "/" + jar.getFileName(),
                manifest,
                Stream.concat(Stream.of(jar), needed).toList());
    }

    private void addProgram(String program, String name, Manifest manifest, List<Path> jars) throws IOException {
        Path file = entry(name);
        var classPath = new ArrayList<String>();
        for (Path jar : jars) {
            classPath.add(
                    file.resolveSibling("").relativize(library(program, jar)).toString());
        }
        manifest.getMainAttributes().put(CLASS_PATH, String.join(" ", classPath));
        new JarOutputStream(Files.newOutputStream(file), manifest).close();
    }

    /** The file in lib/ that has this jar's bytes. Two programs may have one jar under two names, or the reverse. */
    private Path library(String program, Path jar) throws IOException {
        for (Map.Entry<String, Path> known : libraries.entrySet()) {
            if (Files.size(known.getValue()) == Files.size(jar) && Files.mismatch(known.getValue(), jar) < 0) {
                return root.resolve("lib/" + known.getKey());
            }
        }
        String name = jar.getFileName().toString();
        if (libraries.containsKey(name) || name.endsWith("-bytecode.jar")) {
            name = program + "-" + name;
        }
        libraries.put(name, jar);
        return Files.copy(jar, entry("lib/" + name));
    }

    private Path entry(String name) throws IOException {
        Path file = root.resolve(name);
        Files.createDirectories(file.resolveSibling(""));
        return file;
    }

    private static Manifest manifestOf(Path jar) throws IOException {
        if (Files.notExists(jar)) {
            throw new IOException(jar + " is not built. Its module must come before distribution in pom.xml.");
        }
        try (var file = new JarFile(jar.toFile())) {
            return file.getManifest();
        }
    }

    /** The file itself, or those in and below the folder. */
    private static List<Path> filesIn(Path path) throws IOException {
        try (Stream<Path> files = Files.walk(path)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }
}
