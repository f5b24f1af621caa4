
/**
 * Keeps a started JVM, and loads the submission again for each case. The library's state is shared, so the worker ends
 * if a case changes it.
 *
 * <p>This is compiled at the end of JudgeHarness.java, and has that file's imports.
 */
final class JudgeHarnessWorker {
    /** With these, a case could leave what no comparison finds. */
    private static final String[] HIDDEN_EFFECTS = {
        "addShutdownHook", "setDefault", "setSecurityManager", "setAccessible", "privateLookupIn", "loadLibrary",
        "sun/", "javax/", "java/lang/management", "java/lang/ref/Cleaner", "java/net/", "java/security/Security",
        "java/util/logging", "java/util/prefs", "getThreadGroup", "Virtual",
    };
    /** So much garbage is collected between two cases, so that it does not hide what the next one needs. */
    private static final long MOST_GARBAGE = 8 << 20;
    private static final int MOST_THREADS = 256;

    private static final PrintStream OUT = System.out;
    private static final PrintStream ERR = System.err;
    private static final InputStream IN = new FileInputStream(FileDescriptor.in) {
        @Override
        public void close() {}
    };

    private static InputStream signals;
    private static OutputStream lines;
    private static boolean isRunning;

    static void serve() throws Exception {
        for (Map.Entry<String, byte[]> entry : JudgeHarness.CLASSES.entrySet()) {
            String text = new String(entry.getValue(), StandardCharsets.ISO_8859_1);
            for (String mention : HIDDEN_EFFECTS) {
                if (text.contains(mention)) {
                    quit();
                }
            }
            entry.setValue(ExitCalls.redirected(entry.getValue()));
        }
        signals = new FileInputStream("/dev/fd/4");
        lines = new FileOutputStream("/dev/fd/5");
        Map<Object, Object> properties = new HashMap<>(System.getProperties());

        while (true) {
            sayAndWait("ready\n");
            runCase();
            OUT.flush();
            boolean hasStreams = FileDescriptor.in.valid() && FileDescriptor.out.valid() && FileDescriptor.err.valid();
            if (!hasStreams || Thread.activeCount() > 1 || !properties.equals(System.getProperties())) {
                quit();
            }
            if (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory() > MOST_GARBAGE) {
                System.gc();
            }
        }
    }

    private static void runCase() throws IOException, InterruptedException {
        String encoding = System.getProperty("stdout.encoding", Charset.defaultCharset().name());
        System.setIn(new BufferedInputStream(IN));
        System.setOut(new PrintStream(new StaysOpen(OUT), false, encoding));
        System.setErr(new PrintStream(new StaysOpen(ERR), false, encoding));
        isRunning = true;

        // A new thread has new thread-local variables.
        new Thread(new Case(), "main").start();
        Thread[] threads = new Thread[MOST_THREADS];
        for (boolean hasWaited = true; hasWaited; ) {
            hasWaited = false;
            for (Thread thread : Arrays.copyOf(threads, Thread.enumerate(threads))) {
                if (thread != Thread.currentThread() && !thread.isDaemon()) {
                    thread.join();
                    hasWaited = true;
                }
            }
        }
        endCase(0);
    }

    /** The judge keeps nothing that is printed after this. */
    private static synchronized void endCase(int exitCode) {
        if (isRunning) {
            isRunning = false;
            sayAndWait(exitCode == 0 ? "done\n" : "failed\n");
        }
    }

    private static void sayAndWait(String line) {
        try {
            lines.write(line.getBytes(StandardCharsets.ISO_8859_1));
            if (signals.read() < 0) {
                quit();
            }
        } catch (IOException failure) {
            quit();
        }
    }

    private static void quit() {
        Runtime.getRuntime().halt(1);
    }

    /** A submission's calls of System.exit come here. */
    public static final class Exit {
        public static void exit(int exitCode) {
            endCase(exitCode);
            throw new Error("exited");
        }
    }

    /** What a fresh process does. */
    private static final class Case implements Runnable {
        @Override
        public void run() {
            try {
                if (JudgeHarness.IS_FUNCTION) {
                    JudgeHarness.callFunctionAndReport();
                    endCase(0);
                } else if (new JudgeHarness().callMain(new String[0])) {
                    System.out.flush();
                } else {
                    endCase(1);
                }
            } catch (Throwable failure) {
                endCase(1);
            }
        }
    }

    /** Leaves the buffering to the real stream, so that a case loses the same unflushed bytes as it would there. */
    private static final class StaysOpen extends FilterOutputStream {
        StaysOpen(PrintStream real) {
            super(real);
        }

        @Override
        public void write(byte[] bytes, int start, int length) throws IOException {
            out.write(bytes, start, length);
        }

        @Override
        public void close() throws IOException {
            flush();
        }
    }

    /** Edits a class's constant pool, as chapter 4.4 of the JVM's specification describes it. */
    private static final class ExitCalls {
        private static final int COUNT_PLACE = 8;
        private static final int UTF8 = 1;
        private static final int LONG = 5;
        private static final int DOUBLE = 6;
        private static final int CLASS = 7;
        private static final int METHOD = 10;
        /** By its tag, the bytes of a constant that follow the tag. */
        private static final int[] SIZES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

        private final ByteBuffer file;
        /** Where each constant's tag is, or 0. */
        private final int[] places;
        private int end = COUNT_PLACE + 2;

        private ExitCalls(byte[] bytes) {
            file = ByteBuffer.wrap(bytes);
            places = new int[file.getChar(COUNT_PLACE)];
            for (int index = 1; index < places.length; index++) {
                int tag = file.get(end);
                places[index] = end;
                end += 1 + SIZES[tag] + (tag == UTF8 ? file.getChar(end + 1) : 0);
                index += tag == LONG || tag == DOUBLE ? 1 : 0;
            }
        }

        static byte[] redirected(byte[] bytes) {
            ExitCalls calls = new ExitCalls(bytes);
            for (int place : calls.places) {
                if (place != 0 && calls.isSystemExit(place)) {
                    return calls.withOwnClassAt(place + 1);
                }
            }
            return bytes;
        }

        private boolean isSystemExit(int place) {
            return file.get(place) == METHOD && nameAt(place + 1).equals("java/lang/System")
                    && nameAt(place + 3).equals("exit");
        }

        /** The number there is of a class or of a name with a type, both of which start with the number of a text. */
        private String nameAt(int place) {
            int text = places[file.getChar(places[file.getChar(place)] + 1)];
            return new String(file.array(), text + 3, file.getChar(text + 1), StandardCharsets.ISO_8859_1);
        }

        private byte[] withOwnClassAt(int place) {
            byte[] name = Exit.class.getName().getBytes(StandardCharsets.ISO_8859_1);
            ByteBuffer edited = ByteBuffer.allocate(file.limit() + name.length + 6).put(file.array(), 0, end);
            edited.put((byte) UTF8).putChar((char) name.length).put(name);
            edited.put((byte) CLASS).putChar((char) places.length);
            edited.put(file.array(), end, file.limit() - end);
            edited.putChar(COUNT_PLACE, (char) (places.length + 2)).putChar(place, (char) (places.length + 1));
            return edited.array();
        }
    }
}
