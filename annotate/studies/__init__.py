"""Reader studies: people rate explanations, unlabelled and in random order, as in Aquino and Cozman's experiment."""
