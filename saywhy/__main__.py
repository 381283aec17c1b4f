from saywhy.cli import main

main()
