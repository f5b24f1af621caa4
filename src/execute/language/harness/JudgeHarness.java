import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
// Named one by one, so that a contestant's own class `Math` or `Character` cannot stand in for them.
import java.lang.Boolean;
import java.lang.Byte;
import java.lang.CharSequence;
import java.lang.Character;
import java.lang.Class;
import java.lang.ClassLoader;
import java.lang.ClassNotFoundException;
import java.lang.Double;
import java.lang.Error;
import java.lang.Exception;
import java.lang.ExceptionInInitializerError;
import java.lang.Float;
import java.lang.Integer;
import java.lang.InterruptedException;
import java.lang.Iterable;
import java.lang.Long;
import java.lang.Math;
import java.lang.Number;
import java.lang.Object;
import java.lang.OutOfMemoryError;
import java.lang.Override;
import java.lang.ReflectiveOperationException;
import java.lang.Runnable;
import java.lang.Runtime;
import java.lang.Short;
import java.lang.StackTraceElement;
import java.lang.String;
import java.lang.StringBuilder;
import java.lang.System;
import java.lang.Thread;
import java.lang.Throwable;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds a Java or Kotlin submission's function or main method, in whichever class, and calls it.
 * Each instance is a class loader that gives the submission fresh static state.
 *
 * <p>Its start is paid on every case, so it uses no lambdas, streams or regular expressions.
 */
final class JudgeHarness extends ClassLoader {
    static final boolean IS_FUNCTION = "function".equals(System.getenv("JUDGE_STYLE"));
    private static final String METHOD = IS_FUNCTION ? "JUDGE_FUNCTION" : "main";
    private static final int MOST_CAUSES = 20;
    private static final int MOST_FRAMES = 30;
    static final Map<String, byte[]> CLASSES = new HashMap<>();
    /** The classes whose bytes mention the method, likeliest first. */
    private static final List<String> CANDIDATES = new ArrayList<>();
    /** A reading that takes longer is held against the CPU clock, which is slow to load. */
    private static final long LONG_READING_NANOSECONDS = 50_000_000;
    /** With these a program can get round the streams that a warm worker gives it. */
    private static final String[] NEED_OWN_PROCESS = {"java/io/FileDescriptor", "/dev/", "/proc/", "addShutdownHook"};

    private static OutputStream results;
    private static boolean needsOwnProcess;

    public static void main(String[] commandLine) throws Exception {
        String classPath = System.getProperty("java.class.path");
        collect(new File(classPath.split(File.pathSeparator)[0]), "");
        System.setProperty("ONLINE_JUDGE", "true");
        String look = System.getenv("JUDGE_LOOK");
        if (look != null && !look.equals("crash")) {
            Sampler.begin(look.equals("working"));
        }
        boolean isWarm = System.getenv("JUDGE_WARM") != null;
        if (isWarm || IS_FUNCTION) {
            results = new FileOutputStream("/dev/fd/3");
        }
        if (isWarm) {
            new BatchWorker().serve();
        } else if (System.getenv("JUDGE_KEPT") != null) {
            JudgeHarnessWorker.serve();
        }
        try {
            if (IS_FUNCTION) {
                callFunctionAndReport();
                Runtime.getRuntime().halt(0);
            } else if (!new JudgeHarness().callMain(commandLine)) {
                System.err.println(missingMethod());
                System.exit(1);
            }
            System.out.flush();
        } catch (InvocationTargetException | ExceptionInInitializerError wrapper) {
            hideHarnessFrames(wrapper.getCause());
            System.out.flush();
            System.err.print("Exception in thread \"main\" ");
            wrapper.getCause().printStackTrace();
            System.exit(1);
        }
    }

    static void callFunctionAndReport() throws ReflectiveOperationException, IOException {
        String result = new JudgeHarness().callFunction(null);
        System.out.flush();
        report(result);
    }

    private static void report(String line) throws IOException {
        results.write(line.concat("\n").getBytes(StandardCharsets.UTF_8));
    }

    private static String missingMethod() {
        return "no class has a method " + METHOD + " with the expected parameter types";
    }

    private static void collect(File folder, String packagePrefix) throws IOException {
        for (File file : folder.listFiles()) {
            String name = file.getName();
            if (file.isDirectory()) {
                collect(file, packagePrefix + name + ".");
            } else if (name.endsWith(".class") && !name.startsWith("JudgeHarness")) {
                String className = packagePrefix + name.substring(0, name.length() - ".class".length());
                try (InputStream stream = new FileInputStream(file)) {
                    CLASSES.put(className, stream.readAllBytes());
                }
                String text = new String(CLASSES.get(className), StandardCharsets.ISO_8859_1);
                for (String mention : NEED_OWN_PROCESS) {
                    needsOwnProcess |= text.contains(mention);
                }
                if (text.contains(new String(METHOD.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1))) {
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
        String file = System.getenv("JUDGE_FILE");
        String outermost = className.substring(className.lastIndexOf('.') + 1);
        if (outermost.equals(file) || outermost.equals(file + "Kt")) {
            return "";
        }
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

    /** Returns whether there is one. */
    boolean callMain(String[] commandLine) throws ReflectiveOperationException {
        Method withoutParameters = null;
        for (String className : CANDIDATES) {
            for (Method method : namesakes(className)) {
                if (method.getParameterCount() == 1 && method.getParameterTypes()[0].isInstance(commandLine)) {
                    invoke(method, new Object[] {commandLine});
                    return true;
                } else if (method.getParameterCount() == 0 && withoutParameters == null) {
                    withoutParameters = method;
                }
            }
        }
        // Java 25 starts that too.
        if (withoutParameters != null) {
            invoke(withoutParameters, new Object[0]);
        }
        return withoutParameters != null;
    }

    /** Calls it on this case, or else on the only one. Returns the line for the result stream. */
    private String callFunction(Reader warmCase) throws ReflectiveOperationException, IOException {
        long start = System.nanoTime();
        Reader reader = warmCase != null ? warmCase : Reader.ofStandardInput().nextCase();
        reader.readTypes();
        long readingTime = System.nanoTime() - start;

        Method method = findFunction(reader);
        if (method == null) {
            return "#" + missingMethod();
        }
        start = System.nanoTime();
        Object[] arguments = reader.arguments(method.getGenericParameterTypes());
        readingTime += System.nanoTime() - start;

        if (warmCase == null) {
            report("@" + withoutWaiting(readingTime) / 1000);
        }
        return Json.described(invoke(method, arguments));
    }

    /** On a busy machine, most of a long time may have been spent waiting for a core. */
    private static long withoutWaiting(long nanoseconds) {
        if (nanoseconds < LONG_READING_NANOSECONDS) {
            return nanoseconds;
        }
        return Math.min(nanoseconds, Math.max(0, ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime()));
    }

    /** Among overloads, the one with the official types comes first. */
    private Method findFunction(Reader reader) throws ClassNotFoundException {
        for (String className : CANDIDATES) {
            Method found = null;
            for (Method method : namesakes(className)) {
                if (reader.hasOfficialTypes(method.getParameterTypes())) {
                    return method;
                } else if (found == null && reader.fits(method.getGenericParameterTypes())) {
                    found = method;
                }
            }
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    private List<Method> namesakes(String className) throws ClassNotFoundException {
        List<Method> methods = new ArrayList<>();
        for (Method method : loadClass(className).getDeclaredMethods()) {
            if (method.getName().equals(METHOD) && !Modifier.isAbstract(method.getModifiers())) {
                methods.add(method);
            }
        }
        return methods;
    }

    private static Object invoke(Method method, Object[] arguments) throws ReflectiveOperationException {
        method.setAccessible(true);
        Object owner = Modifier.isStatic(method.getModifiers()) ? null : instanceOf(method.getDeclaringClass());
        return method.invoke(owner, arguments);
    }

    /** An inner class's constructor takes an instance of the class around it. */
    private static Object instanceOf(Class<?> type) throws ReflectiveOperationException {
        Class<?> outer = Modifier.isStatic(type.getModifiers()) ? null : type.getDeclaringClass();
        Constructor<?> constructor = outer == null ? type.getDeclaredConstructor() : type.getDeclaredConstructor(outer);
        constructor.setAccessible(true);
        return outer == null ? constructor.newInstance() : constructor.newInstance(instanceOf(outer));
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

    /** For a second look, writes the stacks of the threads that are working, or else of all. */
    private static final class Sampler implements Runnable {
        private static final int MOST_SAMPLED_FRAMES = 100;
        private static final int WORKING_MILLISECONDS = 5;
        private static final int WAITING_MILLISECONDS = 400;

        private boolean wantsWorking;

        static void begin(boolean wantsWorking) {
            Sampler sampler = new Sampler();
            sampler.wantsWorking = wantsWorking;
            Thread thread = new Thread(sampler);
            thread.setDaemon(true);
            thread.start();
        }

        @Override
        public void run() {
            try (PrintStream samples = new PrintStream(new FileOutputStream("/dev/fd/3"), false, "UTF-8")) {
                while (true) {
                    Thread.sleep(wantsWorking ? WORKING_MILLISECONDS : WAITING_MILLISECONDS);
                    for (Map.Entry<Thread, StackTraceElement[]> entry : Thread.getAllStackTraces().entrySet()) {
                        if (!wantsWorking || entry.getKey().getState() == Thread.State.RUNNABLE) {
                            samples.print(described(entry.getValue()));
                        }
                    }
                }
            } catch (IOException | InterruptedException | OutOfMemoryError failure) {
                // The samples so far will do.
            }
        }

        private static String described(StackTraceElement[] frames) {
            StringBuilder text = new StringBuilder("\nStack\n");
            for (int index = 0; index < Math.min(frames.length, MOST_SAMPLED_FRAMES); index++) {
                text.append("\tat ").append(frames[index]).append('\n');
            }
            return text.toString();
        }
    }

    /** Takes one case after another. As a thread, it is what runs if a case ends the JVM. */
    private static final class BatchWorker extends Thread implements Thread.UncaughtExceptionHandler {
        private volatile boolean hasThreadFailed;

        void serve() throws IOException {
            Reader cases = Reader.ofStandardInput();
            System.setErr(new PrintStream(OutputStream.nullOutputStream()));
            Thread.setDefaultUncaughtExceptionHandler(this);
            Runtime.getRuntime().addShutdownHook(this);

            while (cases.hasMore()) {
                Reader next = cases.nextCase();
                try {
                    if (IS_FUNCTION) {
                        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
                        report(new JudgeHarness().callFunction(next));
                    } else {
                        runProgram(next);
                    }
                } catch (Throwable failure) {
                    // The judge runs this case again in a fresh process, and reports what happens there.
                    report("!");
                }
                // A thread that a failed case left behind could print into the next.
                if (!IS_FUNCTION && unfinishedThread() != null) {
                    break;
                }
            }
            Runtime.getRuntime().halt(0);
        }

        private void runProgram(Reader next) throws Exception {
            String[] commandLine = new String[next.count()];
            for (int index = 0; index < commandLine.length; index++) {
                commandLine[index] = next.text();
            }
            ByteArrayOutputStream printed = new ByteArrayOutputStream();
            System.setIn(new ByteArrayInputStream(next.bytes()));
            System.setOut(new PrintStream(printed));
            hasThreadFailed = false;

            boolean hasRun = !needsOwnProcess && new JudgeHarness().callMain(commandLine);
            System.out.flush();
            for (Thread thread = unfinishedThread(); thread != null; thread = unfinishedThread()) {
                thread.join();
            }
            if (hasRun && !hasThreadFailed) {
                report(">" + printed.size());
                printed.writeTo(results);
            } else {
                report("!");
            }
        }

        /** One that the JVM would wait for before it ended. */
        private static Thread unfinishedThread() {
            Thread[] threads = new Thread[Thread.activeCount() + 1];
            for (Thread thread : Arrays.copyOf(threads, Thread.enumerate(threads))) {
                if (thread != Thread.currentThread() && !thread.isDaemon()) {
                    return thread;
                }
            }
            return null;
        }

        @Override
        public void uncaughtException(Thread thread, Throwable failure) {
            hasThreadFailed = true;
        }

        @Override
        public void run() {
            try {
                report("!");
            } catch (IOException failure) {
                // A case with no result is run again too.
            }
        }
    }

    /** Takes values from the front of what the judge sent, as the types that a method declares. */
    private static final class Reader {
        private ByteBuffer data;
        /** For each argument, the letter of its innermost type, and how many arrays are round that. */
        private char[] letters;
        private int[] depths;

        private Reader(ByteBuffer data) {
            this.data = data.order(ByteOrder.LITTLE_ENDIAN);
        }

        /** It is a file, so its size is known. Small reads need no second buffer of that size. */
        static Reader ofStandardInput() throws IOException {
            byte[] bytes = new byte[System.in.available()];
            for (int place = 0; place < bytes.length; place += 1 << 16) {
                System.in.readNBytes(bytes, place, Math.min(1 << 16, bytes.length - place));
            }
            return new Reader(ByteBuffer.wrap(bytes));
        }

        boolean hasMore() {
            return data.hasRemaining();
        }

        Reader nextCase() {
            return new Reader(take(count()));
        }

        int count() {
            return data.getInt();
        }

        byte[] bytes() {
            byte[] bytes = new byte[count()];
            data.get(bytes);
            return bytes;
        }

        String text() {
            return new String(bytes(), StandardCharsets.UTF_8);
        }

        private ByteBuffer take(int size) {
            ByteBuffer part = data.slice().limit(size).order(ByteOrder.LITTLE_ENDIAN);
            data.position(data.position() + size);
            return part;
        }

        void readTypes() {
            letters = new char[count()];
            depths = new int[letters.length];
            for (int index = 0; index < letters.length; index++) {
                letters[index] = (char) count();
                depths[index] = count();
            }
        }

        boolean hasOfficialTypes(Class<?>[] types) {
            boolean has = types.length == letters.length;
            for (int index = 0; has && index < types.length; index++) {
                has = types[index] == officialType(letters[index], depths[index]);
            }
            return has;
        }

        boolean fits(Type[] types) {
            boolean fits = types.length == letters.length;
            for (int index = 0; fits && index < types.length; index++) {
                fits = shapeOf(types[index], letters[index], depths[index]) != null;
            }
            return fits;
        }

        Object[] arguments(Type[] types) {
            Object[] arguments = new Object[types.length];
            for (int index = 0; index < types.length; index++) {
                arguments[index] = value(shapeOf(types[index], letters[index], depths[index]), 0, letters[index]);
            }
            // Its memory is the submission's from here on.
            data = null;
            return arguments;
        }

        private static Class<?> officialType(char letter, int depth) {
            Class<?>[] types = {int.class, long.class, double.class, boolean.class, String.class};
            Class<?> type = types["ildbs".indexOf(letter)];
            return depth == 0 ? type : Array.newInstance(type, new int[depth]).getClass();
        }

        private static Class<?> classOf(Type type) {
            if (type instanceof Class) {
                return (Class<?>) type;
            } else if (type instanceof ParameterizedType) {
                return classOf(((ParameterizedType) type).getRawType());
            } else if (type instanceof GenericArrayType) {
                return Array.newInstance(classOf(((GenericArrayType) type).getGenericComponentType()), 0).getClass();
            }
            return classOf(boundOf(type));
        }

        private static Type boundOf(Type type) {
            if (type instanceof WildcardType) {
                return boundOf(((WildcardType) type).getUpperBounds()[0]);
            }
            return type instanceof TypeVariable ? boundOf(((TypeVariable<?>) type).getBounds()[0]) : type;
        }

        /** The class to make at each level, outermost first, or null if the type cannot hold the value. */
        private static Class<?>[] shapeOf(Type type, char letter, int depth) {
            Class<?>[] shape = new Class<?>[depth + 1];
            for (int level = 0; level < depth; level++) {
                type = type instanceof Class ? type : boundOf(type);
                type = type == Object.class ? officialType(letter, depth - level) : type;
                Class<?> declared = classOf(type);
                shape[level] = declared.isArray() ? declared : collectionFor(declared);
                if (shape[level] == null) {
                    return null;
                }
                type = itemTypeOf(type);
            }
            shape[depth] = singleFor(classOf(type), letter);
            return shape[depth] == null ? null : shape;
        }

        private static Type itemTypeOf(Type type) {
            if (type instanceof Class) {
                return classOf(type).isArray() ? classOf(type).getComponentType() : Object.class;
            } else if (type instanceof GenericArrayType) {
                return ((GenericArrayType) type).getGenericComponentType();
            }
            return ((ParameterizedType) type).getActualTypeArguments()[0];
        }

        private static Class<?> collectionFor(Class<?> declared) {
            for (Class<?> type : new Class<?>[] {ArrayList.class, LinkedList.class, ArrayDeque.class}) {
                if (declared.isAssignableFrom(type)) {
                    return type;
                }
            }
            return null;
        }

        /** Of the classes that can hold such a value, the first that a variable of this class takes. */
        private static Class<?> singleFor(Class<?> declared, char letter) {
            Class<?>[] choices;
            if (letter == 's') {
                choices = new Class<?>[] {String.class, char.class, Character.class, char[].class};
            } else if (letter == 'b') {
                choices = new Class<?>[] {boolean.class, Boolean.class};
            } else if (letter == 'd') {
                choices = new Class<?>[] {double.class, Double.class, float.class, Float.class};
            } else {
                choices = new Class<?>[] {
                    letter == 'i' ? Integer.class : Long.class, int.class, Integer.class, long.class, Long.class,
                    short.class, Short.class, byte.class, Byte.class, double.class, Double.class,
                };
            }
            for (Class<?> choice : choices) {
                if (declared.isAssignableFrom(choice)) {
                    return choice;
                }
            }
            return null;
        }

        private Object value(Class<?>[] shape, int level, char letter) {
            Class<?> type = shape[level];
            if (level + 1 == shape.length) {
                return single(type, letter);
            }

            int count = count();
            if (!type.isArray()) {
                Collection<Object> items = type == ArrayList.class ? new ArrayList<>(count)
                        : type == LinkedList.class ? new LinkedList<>() : new ArrayDeque<>(count);
                for (int index = 0; index < count; index++) {
                    items.add(value(shape, level + 1, letter));
                }
                return items;
            } else if (type.getComponentType().isPrimitive()) {
                return primitives(type.getComponentType(), count, letter);
            }
            Object[] items = (Object[]) Array.newInstance(type.getComponentType(), count);
            for (int index = 0; index < count; index++) {
                items[index] = value(shape, level + 1, letter);
            }
            return items;
        }

        private Object primitives(Class<?> type, int count, char letter) {
            if (type == int.class && letter == 'i') {
                int[] items = new int[count];
                data.asIntBuffer().get(items);
                data.position(data.position() + count * Integer.BYTES);
                return items;
            } else if (type == long.class && letter == 'l') {
                long[] items = new long[count];
                take(count * Long.BYTES).asLongBuffer().get(items);
                return items;
            } else if (type == double.class && letter == 'd') {
                double[] items = new double[count];
                take(count * Double.BYTES).asDoubleBuffer().get(items);
                return items;
            }
            Object items = Array.newInstance(type, count);
            for (int index = 0; index < count; index++) {
                Array.set(items, index, single(type, letter));
            }
            return items;
        }

        private Object single(Class<?> type, char letter) {
            if (letter == 's') {
                String text = text();
                return type == String.class ? text : type == char[].class ? text.toCharArray() : onlyLetter(text);
            } else if (letter == 'b') {
                return data.get() != 0;
            } else if (letter == 'd' && (type == float.class || type == Float.class)) {
                return (float) data.getDouble();
            } else if (letter == 'd') {
                return data.getDouble();
            }

            long number = letter == 'i' ? data.getInt() : data.getLong();
            if (type == int.class || type == Integer.class) {
                return (int) number;
            } else if (type == long.class || type == Long.class) {
                return number;
            } else if (type == short.class || type == Short.class) {
                return (short) number;
            } else if (type == byte.class || type == Byte.class) {
                return (byte) number;
            }
            return (double) number;
        }

        private static Character onlyLetter(String text) {
            if (text.length() != 1) {
                System.err.println("a string of length " + text.length() + " does not fit the parameter's char");
                System.exit(1);
            }
            return text.charAt(0);
        }
    }

    /** Writes a result. */
    private static final class Json {
        /** An array that is deeper than this probably holds itself. */
        private static final int DEEPEST = 100;

        private final StringBuilder text = new StringBuilder();
        /** The part of the result that JSON cannot express. */
        private Object obstacle;

        static String described(Object value) {
            String kind = value == null ? "null" : value.getClass().getSimpleName();
            Json json = new Json();
            json.text.append('=').append(kind).append('\t');
            if (json.add(value, 0)) {
                return json.text.toString();
            }
            String shown = (json.obstacle == value ? "" : "an array that holds ") + json.obstacle;
            return "?" + kind + "\t" + shown.replace('\n', ' ');
        }

        /** Returns whether JSON can express it. */
        private boolean add(Object value, int depth) {
            if (value instanceof Number) {
                addNumber((Number) value);
            } else if (value instanceof Boolean) {
                text.append(value);
            } else if (value instanceof CharSequence || value instanceof Character) {
                addString(value.toString());
            } else if (value == null || depth > DEEPEST || !isSequence(value)) {
                obstacle = depth > DEEPEST ? "itself" : value;
                return false;
            } else {
                text.append('[');
                if (!addItems(value, depth + 1)) {
                    return false;
                }
                // The bracket takes the place of the last item's comma.
                text.setLength(text.length() - (text.charAt(text.length() - 1) == ',' ? 1 : 0));
                text.append(']');
            }
            return true;
        }

        private static boolean isSequence(Object value) {
            return value.getClass().isArray() || value instanceof Iterable && !(value instanceof Set);
        }

        /** Each is followed by a comma. */
        private boolean addItems(Object sequence, int depth) {
            if (sequence instanceof int[]) {
                for (int item : (int[]) sequence) {
                    text.append(item).append(',');
                }
            } else if (sequence instanceof long[]) {
                for (long item : (long[]) sequence) {
                    text.append(item).append(',');
                }
            } else {
                for (Object item : itemsOf(sequence)) {
                    if (!add(item, depth)) {
                        return false;
                    }
                    text.append(',');
                }
            }
            return true;
        }

        private static Iterable<?> itemsOf(Object sequence) {
            if (sequence instanceof Iterable) {
                return (Iterable<?>) sequence;
            } else if (sequence instanceof Object[]) {
                return Arrays.asList((Object[]) sequence);
            }
            Object[] items = new Object[Array.getLength(sequence)];
            for (int index = 0; index < items.length; index++) {
                items[index] = Array.get(sequence, index);
            }
            return Arrays.asList(items);
        }

        private void addNumber(Number number) {
            if (number instanceof Integer || number instanceof Long) {
                text.append(number.longValue());
            } else if (number instanceof Double || number instanceof Float) {
                text.append(number.doubleValue());
            } else if (number instanceof BigInteger || number instanceof BigDecimal) {
                text.append(number);
            } else if (number.doubleValue() == number.longValue()) {
                text.append(number.longValue());
            } else {
                text.append(number.doubleValue());
            }
        }

        private void addString(String string) {
            text.append('"');
            for (int index = 0; index < string.length(); index++) {
                char letter = string.charAt(index);
                // UTF-8 would turn half of a pair into a question mark.
                if (letter < ' ' || letter == '"' || letter == '\\' || Character.isSurrogate(letter)) {
                    text.append("\\u").append(Integer.toHexString(0x10000 | letter), 1, 5);
                } else {
                    text.append(letter);
                }
            }
            text.append('"');
        }
    }
}
