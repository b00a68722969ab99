// Runs the manual's class, and prints the outlines that it holds in the end.
using System;
using System.IO;

static class Driver {
    static void Main() {
        using (var terrain = new Terrain(File.ReadAllBytes("level.tileweld"))) {
            for (int blow = 0; blow < 24; ++blow) {
                terrain.Dig(24 + 41 * blow);
            }
            foreach (var outline in terrain.Outlines) {
                Console.Write("+ " + outline.Key);
                foreach (var point in outline.Value) {
                    Console.Write(" " + (long)(point.x * 256) + "," + (long)(point.y * 256));
                }
                Console.WriteLine();
            }
        }
    }
}
