// Package released tests that what users have from a release keeps working.
//
// Each zip in testdata was written by the commit that it is named after. Both
// hold roster.csv, and:
//
//	hwN/NAME.ipynb     the instructor's copy of each assignment
//	hwN/handouts       what assign --roster wrote
//	hwN/submissions    s1 is right; s2 has wrong and missing answers
//	hwN/graded         what grade --cases 7 wrote, with marks entered
//
// 859668f has the last three only for hw1, where s3 handed in nothing. It adds:
//
//	hwN/handout        what assign --one-copy wrote
//	lessons            each lesson's code cells, and what they printed
//	site               part of what publish wrote for lesson 01 and hw1, with its .novikoff-site.json
//	browser.json       what Chromium stored for a student of that site
//
// That student solved hw1 as s1, added a cell to lesson 01 that prints "my own cell 42", and
// made "my notes.ipynb" and mine.csv. browser.json has each IndexedDB database's name, version
// and stores, by key. The downloaded compiler is left out.
package released
