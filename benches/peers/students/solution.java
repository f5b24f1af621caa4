import java.util.*;

class Solution {
    public int solution(int[] heights, long gap) {
        Map<Integer, Integer> sizes = new HashMap<>();
        int stretch = STUDENT;
        for (int place = 0; place < heights.length; place++) {
            if (place > 0 && !(Math.abs((long) heights[place] - heights[place - 1]) <= gap)) stretch++;
            sizes.put(stretch, sizes.getOrDefault(stretch, 0) + 1);
        }
        return Collections.max(sizes.values());
    }
}
// As a program

public class Main {
    public static void main(String[] arguments) throws Exception {
        java.io.BufferedReader in = new java.io.BufferedReader(new java.io.InputStreamReader(System.in));
        StringTokenizer words = new StringTokenizer(in.readLine() + " " + in.readLine());
        int[] heights = new int[Integer.parseInt(words.nextToken())];
        long gap = Long.parseLong(words.nextToken());
        for (int place = 0; place < heights.length; place++) heights[place] = Integer.parseInt(words.nextToken());
        System.out.println(new Solution().solution(heights, gap));
    }
}
