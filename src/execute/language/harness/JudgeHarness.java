import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds a Java or Kotlin submission's function or main method, in whichever class, and calls it.
 * Each instance is a class loader that gives the submission fresh static state.
 *
 * <p>Its start is paid on every case, so it uses no lambdas, streams or regular expressions.
 */
final class JudgeHarness extends ClassLoader {
    private static final boolean IS_FUNCTION = "function".equals(System.getenv("JUDGE_STYLE"));
    private static final String METHOD = IS_FUNCTION ? "JUDGE_FUNCTION" : "main";
    private static final int MOST_CAUSES = 20;
    private static final int MOST_FRAMES = 30;
    private static final Map<String, byte[]> CLASSES = new HashMap<>();
    /** The classes whose bytes mention the method, likeliest first. */
    private static final List<String> CANDIDATES = new ArrayList<>();

    public static void main(String[] arguments) throws Exception {
        String classPath = System.getProperty("java.class.path");
        collect(new File(classPath.split(File.pathSeparator)[0]), "");
        if (System.getenv("JUDGE_WARM") != null) {
            serve();
            return;
        }
        try {
            String result = new JudgeHarness().call(IS_FUNCTION ? new String(System.in.readAllBytes()) : "", arguments);
            System.out.flush();
            if (IS_FUNCTION) {
                openResultStream().write((result + "\n").getBytes("UTF-8"));
                Runtime.getRuntime().halt(0);
            } else if (result.startsWith("#")) {
                System.err.println(result.substring(1));
                System.exit(1);
            }
        } catch (InvocationTargetException | ExceptionInInitializerError wrapper) {
            hideHarnessFrames(wrapper.getCause());
            System.out.flush();
            System.err.print("Exception in thread \"main\" ");
            wrapper.getCause().printStackTrace();
            System.exit(1);
        }
    }

    private static OutputStream openResultStream() throws IOException {
        return new FileOutputStream("/dev/fd/3");
    }

    private static void serve() throws IOException {
        OutputStream results = openResultStream();
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        for (String line : new String(System.in.readAllBytes()).split("\n")) {
            ByteArrayOutputStream printed = new ByteArrayOutputStream();
            System.setIn(new ByteArrayInputStream(IS_FUNCTION ? new byte[0] : line.replace('\u001f', '\n').getBytes()));
            System.setOut(new PrintStream(IS_FUNCTION ? OutputStream.nullOutputStream() : printed));
            String result;
            try {
                result = new JudgeHarness().call(line, new String[0]);
                result = IS_FUNCTION ? result : "=" + printed.toString().replace('\n', ' ');
            } catch (Throwable failure) {
                // The judge runs this case again in a fresh process, and reports what happens there.
                result = "!";
            }
            results.write((result + "\n").getBytes("UTF-8"));
        }
    }

    private static void collect(File folder, String packagePrefix) throws IOException {
        for (File file : folder.listFiles()) {
            String name = file.getName();
            if (file.isDirectory()) {
                collect(file, packagePrefix + name + ".");
            } else if (name.endsWith(".class") && !name.equals("JudgeHarness.class")) {
                String className = packagePrefix + name.substring(0, name.length() - ".class".length());
                try (InputStream stream = new FileInputStream(file)) {
                    CLASSES.put(className, stream.readAllBytes());
                }
                if (new String(CLASSES.get(className), "ISO-8859-1").contains(METHOD)) {
                    int place = 0;
                    while (place < CANDIDATES.size() && rank(CANDIDATES.get(place)).compareTo(rank(className)) < 0) {
                        place++;
                    }
                    CANDIDATES.add(place, className);
                }
            }
        }
    }

    private static String rank(String className) {
        return (className.endsWith(IS_FUNCTION ? "Solution" : "Main") ? "0" : "1") + className;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        byte[] bytes = CLASSES.get(name);
        if (bytes == null) {
            return super.loadClass(name, resolve);
        }
        synchronized (this) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
        }
    }

    /** The line for the result stream. */
    private String call(String line, String[] commandLine) throws ReflectiveOperationException {
        Object[] arguments = IS_FUNCTION ? argumentsOf(line) : new Object[] {commandLine};
        for (String className : CANDIDATES) {
            for (Method method : loadClass(className).getDeclaredMethods()) {
                if (method.getName().equals(METHOD) && !Modifier.isAbstract(method.getModifiers()) && accepts(method, arguments)) {
                    method.setAccessible(true);
                    Object owner = Modifier.isStatic(method.getModifiers()) ? null : instanceOf(method.getDeclaringClass());
                    return described(method.invoke(owner, arguments));
                }
            }
        }
        return "#no class has a method " + METHOD + " with the expected parameter types";
    }

    private static boolean accepts(Method method, Object[] arguments) {
        Class<?>[] types = method.getParameterTypes();
        boolean fits = types.length == arguments.length;
        for (int index = 0; fits && index < types.length; index++) {
            boolean isNumber = types[index] == int.class || types[index] == long.class;
            fits = types[index].isInstance(arguments[index]) || isNumber && arguments[index] instanceof Integer;
        }
        return fits;
    }

    /** An inner class's constructor takes an instance of the class around it. */
    private static Object instanceOf(Class<?> type) throws ReflectiveOperationException {
        Class<?> outer = Modifier.isStatic(type.getModifiers()) ? null : type.getDeclaringClass();
        Constructor<?> constructor = outer == null ? type.getDeclaredConstructor() : type.getDeclaredConstructor(outer);
        constructor.setAccessible(true);
        return outer == null ? constructor.newInstance() : constructor.newInstance(instanceOf(outer));
    }

    private static Object[] argumentsOf(String line) {
        String[] items = line.trim().split(";");
        Object[] arguments = new Object[items.length];
        for (int index = 0; index < items.length; index++) {
            String item = items[index];
            arguments[index] = item.endsWith(",") ? gridOf(item) : Integer.valueOf(item);
        }
        return arguments;
    }

    private static int[][] gridOf(String text) {
        int[][] grid = new int[count(text, ',', 0, text.length())][];
        int start = 0;
        for (int row = 0; row < grid.length; row++) {
            int end = text.indexOf(',', start);
            grid[row] = numbersOf(text, start, end);
            start = end + 1;
        }
        return grid;
    }

    /** Makes no string for each number, which for a long row would fill the heap. */
    private static int[] numbersOf(String text, int start, int end) {
        int[] numbers = new int[start == end ? 0 : count(text, ' ', start, end) + 1];
        for (int index = 0; index < numbers.length; index++) {
            int numberEnd = index + 1 < numbers.length ? text.indexOf(' ', start) : end;
            numbers[index] = Integer.parseInt(text, start, numberEnd, 10);
            start = numberEnd + 1;
        }
        return numbers;
    }

    private static int count(String text, char counted, int start, int end) {
        int count = 0;
        for (int index = start; index < end; index++) {
            if (text.charAt(index) == counted) {
                count++;
            }
        }
        return count;
    }

    private static String described(Object value) {
        if (value instanceof Number && ((Number) value).doubleValue() == ((Number) value).longValue()) {
            return "=" + ((Number) value).longValue();
        }
        return "?" + (value == null ? "null" : value.getClass().getSimpleName()) + " " + String.valueOf(value).replace('\n', ' ');
    }

    private static void hideHarnessFrames(Throwable failure) {
        for (int depth = 0; failure != null && depth < MOST_CAUSES; depth++, failure = failure.getCause()) {
            StackTraceElement[] frames = failure.getStackTrace();
            int kept = frames.length;
            while (kept > 0 && !CLASSES.containsKey(frames[kept - 1].getClassName())) {
                kept--;
            }
            StackTraceElement[] shown = Arrays.copyOf(frames, Math.min(kept, MOST_FRAMES));
            failure.setStackTrace(shown);
        }
    }
}
