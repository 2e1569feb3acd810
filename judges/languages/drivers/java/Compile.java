package hardeval;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Compiles the working folder, and checks that it has what the {@link Plan} in the arguments calls. Without
 * arguments, it does so for each plan on stdin.
 */
public final class Compile {
    private static final int SITE_RELEASE = 21;

    public static void main(String[] arguments) throws Exception {
        if (arguments.length > 0) System.exit(compile(arguments) ? 0 : 1);
        BufferedReader plans = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String plan; (plan = plans.readLine()) != null; ) {
            System.out.write(compile(plan.split(" ")) ? '+' : '-');
            System.out.flush();
        }
    }

    private static boolean compile(String[] plan) throws Exception {
        List<String> options = new ArrayList<>(List.of(
                "-d", ".", "-cp", System.getProperty("java.class.path"), "-proc:none", "-nowarn", "-Xlint:none",
                "-Xmaxerrs", "3",
                // Joining strings through invokedynamic would slow the start of every run.
                "-XDstringConcat=inline"));
        if (Runtime.version().feature() > SITE_RELEASE) options.addAll(List.of("--release", "" + SITE_RELEASE));
        List<Source> sources = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(Path.of(""), "*.java")) {
            for (Path file : files) sources.add(new Source(file));
        }
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        if (!javac.getTask(null, null, null, options, null, sources).call()) return false;
        try (URLClassLoader compiled = new URLClassLoader(new URL[] {Path.of("").toUri().toURL()})) {
            new Plan(plan, compiled);
            return true;
        } catch (Fault fault) {
            System.err.println(fault);
            return false;
        }
    }

    /** As on the site, any number of classes may be public, whatever their names. */
    private static final class Source extends SimpleJavaFileObject {
        private final Path file;

        Source(Path file) {
            super(file.toUri(), JavaFileObject.Kind.SOURCE);
            this.file = file;
        }

        @Override
        public boolean isNameCompatible(String name, JavaFileObject.Kind kind) {
            return !name.endsWith("-info");
        }

        @Override
        public String getName() {
            return file.toString();
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
            return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
        }
    }
}
