#include <bits/stdc++.h>
using namespace std;

int solution(vector<int> heights, long long gap) {
    map<int, int> sizes;
    int stretch = STUDENT, longest = 0;
    for (size_t place = 0; place < heights.size(); place++) {
        if (place > 0 && !(llabs((long long)heights[place] - heights[place - 1]) <= gap)) stretch++;
        longest = max(longest, ++sizes[stretch]);
    }
    return longest;
}
// As a program

int main() {
    long long n, gap;
    cin >> n >> gap;
    vector<int> heights(n);
    for (int& height : heights) cin >> height;
    cout << solution(heights, gap) << endl;
}
