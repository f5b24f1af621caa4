// Right: one breadth-first search over (cursor, face-up card, labels removed), a key at a time.
import java.util.ArrayDeque;
import java.util.Queue;

class Solution {
    private static final int[][] DIRECTIONS = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    private static final int NONE = 16;

    private final int[] label = new int[16];
    private final boolean[][][] seen = new boolean[16][17][128];
    private final Queue<int[]> queue = new ArrayDeque<>();

    public int solution(int[][] board, int r, int c) {
        int all = 0;
        for (int cell = 0; cell < 16; cell++) {
            label[cell] = board[cell / 4][cell % 4];
            if (label[cell] != 0) all |= 1 << label[cell];
        }
        visit(r * 4 + c, NONE, 0, 0);
        while (true) {
            int[] state = queue.remove();
            int cursor = state[0], faceUp = state[1], removed = state[2], keys = state[3];
            if (removed == all) return keys;
            for (int[] d : DIRECTIONS) {
                visit(press(cursor, d, false, removed), faceUp, removed, keys + 1);
                visit(press(cursor, d, true, removed), faceUp, removed, keys + 1);
            }
            if (!hasCard(cursor, removed) || cursor == faceUp) continue;
            if (faceUp == NONE) {
                visit(cursor, cursor, removed, keys + 1);
            } else if (label[faceUp] == label[cursor]) {
                visit(cursor, NONE, removed | 1 << label[cursor], keys + 1);
            }
        }
    }

    private void visit(int cursor, int faceUp, int removed, int keys) {
        if (seen[cursor][faceUp][removed]) return;
        seen[cursor][faceUp][removed] = true;
        queue.add(new int[] {cursor, faceUp, removed, keys});
    }

    private boolean hasCard(int cell, int removed) {
        return label[cell] != 0 && (removed >> label[cell] & 1) == 0;
    }

    private int press(int cell, int[] d, boolean ctrl, int removed) {
        while (true) {
            int r = cell / 4 + d[0], c = cell % 4 + d[1];
            if (r < 0 || r > 3 || c < 0 || c > 3) return cell;
            cell = r * 4 + c;
            if (!ctrl || hasCard(cell, removed)) return cell;
        }
    }
}
