CFLAGS += -Wall

squeeze: squeeze.o lzw.o
	$(CC) $(LDFLAGS) -o $@ $^

squeeze.o lzw.o: lzw.h

clean:
	rm -f squeeze *.o
