int main(void){}
