/** One run's record. `records.rs` describes the file. The harness loads this class anew for each case. */
final class JudgeSites {
    private static final java.nio.IntBuffer NUMBERS = records();
    private static final int START = 2 + NUMBERS.get(0) * NUMBERS.get(1);
    private static final int COUNTS = START + 3;
    private static final int CHANGED = NUMBERS.get(START);
    private static final int CHOSEN = NUMBERS.get(START + 1);
    private static int stepsLeft = NUMBERS.get(START + 2);

    static {
        NUMBERS.put(1, NUMBERS.get(1) + 1);
    }

    private static java.nio.IntBuffer records() {
        java.util.Properties lasting = System.getProperties();
        if (!lasting.containsKey("judge.records")) {
            try (java.io.RandomAccessFile file = new java.io.RandomAccessFile("judge_trials/records", "rw")) {
                java.nio.ByteBuffer bytes =
                        file.getChannel().map(java.nio.channels.FileChannel.MapMode.READ_WRITE, 0, file.length());
                lasting.put("judge.records", bytes.order(java.nio.ByteOrder.LITTLE_ENDIAN).asIntBuffer());
            } catch (java.io.IOException failure) {
                throw new java.lang.Error(failure);
            }
        }
        return (java.nio.IntBuffer) lasting.get("judge.records");
    }

    static boolean at(int site) {
        if (stepsLeft == 0) {
            throw new java.lang.Error("out of steps");
        }
        stepsLeft--;
        NUMBERS.put(COUNTS + site, NUMBERS.get(COUNTS + site) + 1);
        return site != CHANGED;
    }

    static int change() {
        return CHOSEN;
    }

    static long wide(int site, long value) {
        int bits = Long.SIZE - Long.numberOfLeadingZeros(value < 0 ? ~value : value);
        if (bits > NUMBERS.get(COUNTS + site)) {
            NUMBERS.put(COUNTS + site, bits);
        }
        return site != CHANGED ? value : CHOSEN == 0 ? (int) value : (long) (double) value;
    }

    static int wide(int site, int value) {
        return (int) wide(site, (long) value);
    }

    static float wide(int site, float value) {
        return value;
    }

    static double wide(int site, double value) {
        return value;
    }

    static String wide(int site, String value) {
        return value;
    }
}
