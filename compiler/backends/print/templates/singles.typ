// A page for each face, the size of the card.
#import "cells.typ": *
#show: typeset
#set page(width: card-size.at(0), height: card-size.at(1), margin: 0mm, fill: paper)
#for face in json("data.json").faces { page(if face.layout == "cell" { cell(face) } else { card(face) }) }
