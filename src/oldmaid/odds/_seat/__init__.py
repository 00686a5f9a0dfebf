"""Odds from one seat, which use a view and nothing else.

How it works
------------
A hidden history is a deal and, for each draw, the card that was taken. Every deal is as likely as
any other. A blind draw takes each card of a fan with the same chance, and the size of every fan is
public. So all the hidden histories that fit a view are equally likely, and a chance is the share
of them in which something holds. Whom a drawer chooses, and what a house rule decides, is taken to
depend on nothing hidden, so it changes no share.

They are far too many to list. But a hand never holds two cards of a kind, so all that matters to
the next draw is the *layout*: which seats hold a card of each kind. We keep a weight for each
layout. We start by counting the deals that give it. Then we apply each draw to every kind that
could have made it, drop what contradicts the view, and merge layouts that have become equal.

An example with five cards
--------------------------
The deck is 2C 2D 3C 3D QS. Ana deals herself 2C, and two cards each to Ben and Cem. Nobody lays a
pair. Ben's two cards can be chosen from the other four in six ways. Two of those give one player
both threes, which would have been laid. The other four make two layouts::

    A: Ben has 2 3, Cem has 3 Q     2 deals, as either three may be Ben's
    B: Ben has 3 Q, Cem has 2 3     2 deals

So for Ana, each of them has the queen with a chance of 1/2. Now Cem draws from Ben. Ana does not
see the card, but she sees that it makes no pair, so it was not Ben's three::

    A, and Cem took the 2:  Ben has 3, Cem has 2 3 Q
    B, and Cem took the Q:  Ben has 3, Cem has 2 3 Q

The two merge, and Ana knows that Cem has the queen, though she has never seen it. Had the card made
a pair, it was the three. A and B would then have stayed apart, and the chances at 1/2.

When there are too many layouts
-------------------------------
From five players up, even the layouts are mostly too many. Then we sample: we find one hidden
history that fits, and change it at random again and again, so that it always fits and each history
is visited equally often. In the example, one such change would swap Ben's 2 for Cem's Q, which
turns A into B.

The modules
-----------
- `answers` has the public functions, and chooses to count or to sample.
- `evidence` checks a view, restates it in seats and card ids, and says what is certain of a kind.
- Counting: `hidden_deals` counts the deals that give each layout. `beliefs` carries the weights
  through the draws, and picks a hidden history by weight.
- Sampling: `places` is the form of a history. `walk` finds a first one, and changes it.
  `estimate` decides how long to walk.
- `replay` turns a hidden history from either method into a `Round`.
"""
