"""The referee: every change to a game in progress. Nothing here calls a player.

Theory of operation
===================

A round is made of three things, and `Round` is the public face on all of them:

- The `Setup` is what never changes: the variant, the seats, and who was dealt what.
- A list of `State` objects, one for the deal and one for each move since. A state has the hands,
  the turn, and the move that led to it. The last one is the present.
- `Chance` decides, from the seed, whatever is left to luck, such as the order of a shuffled fan.

Inside, a player is a seat number and a card is an id, a small integer that the variant's
`DeckIndex` gives it. Names and `Card` objects appear only in what goes in and comes out.

Every move takes the same steps. In a draw, for example:

1. `Round.draw` checks the move: the turn's id, the player, and the position in the fan.
2. `Chance` says which card lies at that position. A fan is never stored. Its order is a pure
   function of the seed and the number of draws so far, so there is no random generator to save,
   copy or rewind, and the same draw has the same result after an undo.
3. `after_draw` makes the next state, with the card moved, any pair laid down and the turn passed
   on. It checks nothing and uses no randomness, so loading a record can reuse it, with the card
   that the record names in place of step 2.
4. If there are house rules, `rulings` lets each of them amend that state.
5. The state is appended to the list.

Only step 5 changes anything, and it is a single operation. So a move that is refused, that
a house rule fails in, or that Ctrl-C interrupts, leaves nothing to put right. A state in the list
never changes, so `undo` pops one, and `copy` copies the list and shares the states.

An offer is a move too. So is laying pairs, with ``manual_pairs``, and the drawer's choice, with
``choose_offerer``. Within a turn the order is lay, choose, offer, draw. Once any laying is done,
the host may also pass whole hands between seats, which is one more move.

The moves in the states show every card, so they are never given to a player. Each event's `seen_by`
method makes a copy without the cards that a viewer may not see. A `View` gets a tuple of those
copies, that viewer's hand, and public counts. It has no reference to the round, so no hidden card
can be reached from it, and no later move can change it. The round keeps each viewer's latest tuple,
and makes the next from it when a view is asked for, so a game that nobody watches does not pay.
Like everything that is kept for speed, the tuple is replaced whole, so threads can read at once.

The rest of the library makes a `Setup` with the functions in `setup`. For all else that `Round`
does not offer to users, such as starting from a setup or replaying a draw, it goes to `internals`.
"""
