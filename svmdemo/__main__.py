from svmdemo.cli import main

raise SystemExit(main())
