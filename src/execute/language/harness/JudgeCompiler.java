import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;

/**
 * Keeps Java's and Kotlin's compilers loaded. Each task's input is the command that would have started one, a word to a
 * line. It gets a new compiler object, and no code of the submission's is ever run here.
 */
final class JudgeCompiler {
    private static final String KOTLIN = "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler";

    public static void main(String[] unused) throws Exception {
        // Kotlin's compiler then reads the index of its library once.
        System.setProperty("kotlin.environment.keepalive", "true");
        InputStream signals = new FileInputStream("/dev/fd/4");
        OutputStream lines = new FileOutputStream("/dev/fd/5");

        while (true) {
            lines.write("ready\n".getBytes(StandardCharsets.UTF_8));
            signals.read();
            String command = new String(System.in.readAllBytes(), StandardCharsets.UTF_8);
            boolean hasCompiled = compile(List.of(command.split("\n")));
            System.err.flush();
            lines.write((hasCompiled ? "done\n" : "failed\n").getBytes(StandardCharsets.UTF_8));
            signals.read();
        }
    }

    private static boolean compile(List<String> command) throws ReflectiveOperationException {
        if (command.contains(KOTLIN)) {
            String[] arguments = command.subList(command.indexOf(KOTLIN) + 1, command.size()).toArray(new String[0]);
            Object compiler = Class.forName(KOTLIN).getConstructor().newInstance();
            Object exitCode = compiler.getClass().getMethod("exec", PrintStream.class, String[].class)
                    .invoke(compiler, System.err, arguments);
            return exitCode.toString().equals("OK");
        }

        // The command's own default is its working folder, and not this process's class path.
        List<String> arguments = new ArrayList<>(List.of("-cp", "."));
        for (String word : command.subList(1, command.size())) {
            if (!word.startsWith("-J")) {
                arguments.add(word);
            }
        }
        return ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(new String[0])) == 0;
    }
}
