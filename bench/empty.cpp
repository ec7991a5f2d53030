// The baseline for start-up time: a dynamically linked C++ program that does nothing.
int main() {}
