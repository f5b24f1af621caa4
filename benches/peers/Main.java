import java.util.StringTokenizer;

/** Lets oj, which knows only programs, run the example function. */
class Main {
    public static void main(String[] arguments) throws Exception {
        StringTokenizer words = new StringTokenizer(new String(System.in.readAllBytes()));
        int[] numbers = new int[18];
        for (int index = 0; index < numbers.length; index++) {
            numbers[index] = Integer.parseInt(words.nextToken());
        }
        int[][] board = new int[4][4];
        for (int row = 0; row < 4; row++) {
            System.arraycopy(numbers, 4 * row, board[row], 0, 4);
        }
        System.out.println(new Solution().solution(board, numbers[16], numbers[17]));
    }
}
