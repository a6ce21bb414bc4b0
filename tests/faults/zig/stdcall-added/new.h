int __stdcall add(int a, int b);
