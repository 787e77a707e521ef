from whowrote_server.cli import main

main()
